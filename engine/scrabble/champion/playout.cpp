#include "engine/scrabble/champion/playout.hpp"

#include <cmath>

#include "engine/scrabble/champion/endings.hpp"
#include "engine/scrabble/endgame/solver.hpp"

namespace gridhall::scrabble {
namespace {

/// What a search gains over `equity` in a game of two, at a turn with up to seven tiles in the bag.
constexpr Equity pre_endgame_skill = 5 * one_point;

/// How best play differs from an endgame that took this many turns by rote, for its first mover.
/// They gain most if the other went out, which they would often have seen coming.
Prospect error_of_rote(int turns) {
  if (turns <= 1) return {};
  return turns % 2 == 0 ? Prospect{8 * one_point, 17 * one_point}
                        : Prospect{3 * one_point, 12 * one_point};
}

/// What those two add to the mover's lead on average, from a turn with this many tiles in the bag.
Equity skill_to_come(int bag_size) {
  constexpr std::array points{5, 0, 0, 1, 2, 3, 3, 3, -2, -2, -2, -1};
  return bag_size < std::ssize(points) ? points[bag_size] * one_point : 0;
}

}  // namespace

Playout::Playout(View view, const ValuedMove& first)
    : view_(std::move(view)),
      seats_(static_cast<int>(view_.opponents.size()) + 1),
      sides_{{{view_.rack, view_.score}}} {
  for (int seat = 1; seat < seats_; ++seat) sides_[seat].score = view_.opponents[seat - 1].score;
  make(first);
  show_last_play();
}

int Playout::tiles_drawn() const {
  return std::min(rack_size - sides_[0].rack.size(), view_.bag_size);
}

Outcome Playout::estimate(Forecast forecast) const {
  // The forecast allows for the tiles drawn, so every move starts from the same prospect.
  Prospect rest = usual_prospect(view_.bag_size - rack_size / 2, seats_);
  if (seats_ == 2) {
    rest.mean += skill_to_come(view_.bag_size - (exchanged_.empty() ? tiles_drawn() : 0));
  }
  const Equity variance = rest.deviation * rest.deviation;
  constexpr Equity square_point = one_point * one_point;
  const Equity most = variance / square_point;
  const Equity risk = std::clamp(forecast.risk, -most / 2, most);
  rest.deviation = static_cast<Equity>(std::sqrt(variance + risk * square_point));
  return judged(1, rest, forecast.gain);
}

Outcome Playout::run(const Guess& guess, int least_bag, Budget budget) const {
  Playout game = dealt(guess);
  game.play_on(least_bag, budget);
  return game.outcome(budget);
}

Outcome Playout::change_by_finishing(const Guess& guess, Budget budget) const {
  Playout game = dealt(guess);
  game.play_on(0, budget);
  const Outcome early = game.outcome(budget);
  while (!game.is_over_) game.play_turn(budget);
  return game.outcome(budget) - early;
}

Outcome Playout::change_by_solving(const Guess& guess, Work solver_work, Budget budget) const {
  Playout game = dealt(guess);
  while (!game.is_over_ && !game.bag_.empty()) game.play_turn(budget);
  game.show_last_play();
  Playout by_rote = game;
  while (!by_rote.is_over_) by_rote.play_turn(budget);
  const Outcome usual = by_rote.outcome(budget);
  // The solver seldom finds enough to turn a wide result, and least for the second to move.
  const Equity movers_lead = game.mover_ == 0 ? usual.lead : -usual.lead;
  const bool is_close = movers_lead <= 30 * one_point && movers_lead >= -45 * one_point;
  if (by_rote.endgame_turns_ <= 1 || !is_close) return {};

  const View& view = game.view_;
  const Solution solution =
      solve_endgame({view.board, view.checks, game.mover().rack, game.sides_[game.next_seat()].rack,
                     passes_to_end(view), std::min(2, view.scoreless_limit)},
                    view.rules, budget.at_most(solver_work));
  // Cut off so soon, it knows less than rote does.
  if (!solution.exact && solution.depth < 2) return {};
  for (Side& side : game.sides()) side.leave = {};
  const Equity doubt = solution.exact && game.turns_ == 0 ? 0 : endgame_doubt;
  return game.judged(game.mover_, {solution.value * one_point, doubt}, game.pre_endgame_edge()) -
         usual;
}

Playout::Sample Playout::sample(const Guess& guess) const {
  Meter meter;
  Playout game = dealt(guess);
  game.play_on(rack_size, {meter, 0});
  const auto [rest, edge] = game.appraised();
  return {game.judged(game.mover_, rest, edge).lead, rest.deviation};
}

Playout Playout::dealt(const Guess& guess) const {
  Playout game = *this;
  for (int seat = 1; seat < seats_; ++seat) game.sides_[seat].rack = guess.racks[seat - 1];
  game.bag_ = guess.bag;
  game.pass_turn_on();
  return game;
}

void Playout::play_on(int least_bag, Budget budget) {
  // With the bag empty, a leave's value is no longer what the model takes it for.
  const auto can_stop = [&] {
    return view_.bag_size >= least_bag && (turns_ >= seats_ || bag_.empty());
  };
  while (!is_over_ && !can_stop()) play_turn(budget);
}

void Playout::play_turn(Budget budget) {
  show_last_play();
  view_.rack = mover().rack;
  // An exchange would let the next side end the game and win it.
  const bool must_score = scoreless_turns_left(view_) == 2 && leads_after_racks(next_seat());
  const ValuedMove move = (must_score ? best_scoring_moves(view_) : best_moves(view_)).front();
  budget.charge(work_for_best_move(view_.rack));
  ++turns_;
  if (bag_.empty()) {
    ++endgame_turns_;
  } else if (view_.bag_size <= rack_size) {
    ++mover().pre_endgame_turns;
  }
  make(move);
  pass_turn_on();
}

void Playout::make(const ValuedMove& move) {
  mover().leave = leave_of(move, mover().rack, view_.bag_size);
  mover().rack = mover().leave.tiles;
  ++view_.scoreless_turns;
  if (const auto* play = std::get_if<Play>(&move.move)) {
    mover().score += play->score;
    view_.scoreless_turns = 0;
    unshown_ = *play;
  } else if (const auto* exchange = std::get_if<Exchange>(&move.move)) {
    exchanged_ = exchange->tiles;
  }
}

void Playout::pass_turn_on() {
  draw();
  view_.bag_size = static_cast<int>(bag_.size());
  const int turns_left = scoreless_turns_left(view_);
  if (mover().rack.empty() || turns_left <= 0 ||
      (turns_left == 1 && leads_after_racks(next_seat()))) {
    end_game();
  } else {
    mover_ = next_seat();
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

void Playout::end_game() {
  is_over_ = true;
  for (Side& side : sides()) {
    const int points = view_.rules.tiles->value(side.rack);
    side.score -= points;
    side.leave = {};
    if (mover().rack.empty()) mover().score += points;
  }
}

Playout::Horizon Playout::appraised() {
  if (is_over_) return {{0, turns_ > 1 ? endgame_doubt : 0}, 0};
  show_last_play();
  const int last = (mover_ + seats_ - 1) % seats_;
  const auto [edge, deviation] = appraise(view_, sides_[last].leave, mover().leave);
  // Only in a game of two can a playout stop after another side's turn.
  return {{usual_prospect(view_.bag_size, seats_).mean, deviation}, last == 0 ? edge : -edge};
}

Outcome Playout::outcome(Budget budget) {
  if (!is_over_) budget.charge(work_for_appraisal);
  auto [rest, edge] = appraised();
  const bool was_scoreless = is_over_ && !sides_[mover_].rack.empty() && endgame_turns_ <= 1;
  if (seats_ > 2 || was_scoreless) return judged(mover_, rest, edge);
  if (is_over_) {
    const auto [mean, deviation] = error_of_rote(endgame_turns_);
    rest = {endgame_turns_ % 2 == 1 ? mean : -mean, std::max(rest.deviation, deviation)};
  } else {
    rest.mean += skill_to_come(view_.bag_size);
  }
  return judged(mover_, rest, edge + pre_endgame_edge());
}

Equity Playout::pre_endgame_edge() const {
  return (sides_[0].pre_endgame_turns - sides_[1].pre_endgame_turns) * pre_endgame_skill;
}

Outcome Playout::judged(int to_move, Prospect rest, Equity bonus) const {
  const auto expected = [&](int seat) {
    const int turns_to_wait = (seat - to_move + seats_) % seats_;
    return sides_[seat].score * one_point + sides_[seat].leave.value - turns_to_wait * rest.mean;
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
