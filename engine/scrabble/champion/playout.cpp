#include "engine/scrabble/champion/playout.hpp"

#include "engine/scrabble/champion/endings.hpp"
#include "engine/scrabble/endgame/solver.hpp"

namespace gridhall::scrabble {

Playout::Playout(View view, const ValuedMove& first)
    : view_(std::move(view)),
      seats_(static_cast<int>(view_.opponents.size()) + 1),
      sides_{{{view_.rack, view_.score}}} {
  for (int seat = 1; seat < seats_; ++seat) sides_[seat].score = view_.opponents[seat - 1].score;
  make(first);
  show_last_play();
}

Outcome Playout::run(const Guess& guess, Budget budget, Work solver_work) const {
  return Playout(*this).play_on(guess, budget, solver_work);
}

Playout::Sample Playout::sample(const Guess& guess) const {
  Meter meter;
  Playout copy = *this;
  const Outcome outcome = copy.play_on(guess, {meter, 0}, 0);
  return {outcome.lead, copy.reply_};
}

Outcome Playout::estimate(Equity bonus) const {
  const int drawn = exchanged_.empty() ? rack_size - sides_[0].rack.size() : 0;
  return judged(1, prospect_with(std::max(view_.bag_size - drawn, 0), seats_), bonus);
}

Outcome Playout::play_on(const Guess& guess, Budget budget, Work solver_work) {
  for (int seat = 1; seat < seats_; ++seat) sides_[seat].rack = guess.racks[seat - 1];
  bag_ = guess.bag;
  for (int moves = 0;; ++moves) {
    draw();
    if (mover().rack.empty() || view_.scoreless_turns >= view_.scoreless_limit) return ended(moves);
    mover_ = next_seat();
    view_.bag_size = static_cast<int>(bag_.size());
    const int turns_left = scoreless_turns_left(view_);
    if (turns_left == 1 && leads_after_racks(mover_)) return ended(moves);
    if (moves >= seats_ && view_.bag_size >= rack_size) {
      return judged(mover_, prospect_with(view_.bag_size, seats_));
    }
    show_last_play();
    if (solver_work > 0 && bag_.empty()) return solved(budget.at_most(solver_work));
    view_.rack = mover().rack;
    // An exchange would let the next side end the game and win it.
    const bool must_score = turns_left == 2 && leads_after_racks(next_seat());
    const ValuedMove move = (must_score ? best_scoring_moves(view_) : best_moves(view_)).front();
    if (moves == 0) reply_ = move.equity;
    make(move);
    budget.charge(work_for_best_move);
  }
}

void Playout::make(const ValuedMove& move) {
  mover().leave = move.equity;
  ++view_.scoreless_turns;
  if (const auto* play = std::get_if<Play>(&move.move)) {
    mover().rack = mover().rack.without(play->used());
    mover().score += play->score;
    mover().leave -= play->score * one_point;
    view_.scoreless_turns = 0;
    unshown_ = *play;
  } else if (const auto* exchange = std::get_if<Exchange>(&move.move)) {
    mover().rack = mover().rack.without(exchange->tiles);
    exchanged_ = exchange->tiles;
  }
}

// The first side has its own end of the bag, so that what the others draw hardly depends on what it
// played, and two first moves are compared on the same luck.
void Playout::draw() {
  while (!mover().rack.full() && !bag_.empty()) {
    const auto tile = mover_ == 0 ? bag_.end() - 1 : bag_.begin();
    mover().rack.add(*tile);
    bag_.erase(tile);
  }
  bag_.insert(bag_.begin() + std::ssize(bag_) / 2, exchanged_.begin(), exchanged_.end());
  exchanged_ = {};
}

void Playout::show_last_play() {
  if (!unshown_) return;
  view_.board.place(*unshown_);
  view_.checks.update(*unshown_, view_.board, view_.rules);
  unshown_.reset();
}

bool Playout::leads_after_racks(int seat) const {
  const auto final_score = [&](int of) {
    return sides_[of].score - view_.rules.tiles->value(sides_[of].rack);
  };
  for (int other = 0; other < seats_; ++other) {
    if (other != seat && final_score(other) >= final_score(seat)) return false;
  }
  return true;
}

Outcome Playout::solved(Budget budget) {
  const Solution solution =
      solve_endgame({view_.board, view_.checks, mover().rack, sides_[next_seat()].rack,
                     passes_to_end(view_), std::min(2, view_.scoreless_limit)},
                    view_.rules, budget);
  for (Side& side : sides()) side.leave = 0;
  return judged(mover_, {solution.value * one_point, solution.exact ? 0 : endgame_doubt});
}

Outcome Playout::ended(int moves_guessed) {
  for (Side& side : sides()) {
    const int points = view_.rules.tiles->value(side.rack);
    side.score -= points;
    side.leave = 0;
    if (mover().rack.empty()) mover().score += points;
  }
  return judged(mover_, {0, moves_guessed > 1 ? endgame_doubt : 0});
}

Outcome Playout::judged(int to_move, Prospect rest, Equity bonus) const {
  const auto expected = [&](int seat) {
    const int turns_to_wait = (seat - to_move + seats_) % seats_;
    return sides_[seat].score * one_point + sides_[seat].leave - turns_to_wait * rest.mean;
  };
  std::array<Equity, max_players - 1> leads{};
  Equity sum = 0;
  for (int seat = 1; seat < seats_; ++seat) {
    sum += leads[seat - 1] = expected(0) + bonus - expected(seat);
  }
  const int others = std::max(seats_ - 1, 1);
  return {chance_of_beating_all(std::span(leads).first(others), rest.deviation), sum / others};
}

}  // namespace gridhall::scrabble
