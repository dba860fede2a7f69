#include "engine/scrabble/game.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/placement.hpp"

namespace gridhall::scrabble {
namespace {

int bonus_for_wrong_challenge(ChallengeRule rule) {
  if (rule == ChallengeRule::five_point) return 5;
  return rule == ChallengeRule::ten_point ? 10 : 0;
}

/// The same rules under a reference count of their own. Every view copies them, and games on
/// different threads would otherwise fight over the library's counts.
Rules counted_apart(Rules rules) {
  const auto owner = std::make_shared<std::array<std::shared_ptr<const void>, 5>>();
  auto* slot = owner->data();
  const auto move_to_owner = [&](auto& pointer) {
    *slot++ = pointer;
    if (pointer) pointer = {owner, pointer.get()};
  };
  move_to_owner(rules.lexicon.content);
  move_to_owner(rules.tiles.content);
  move_to_owner(rules.layout.content);
  move_to_owner(rules.leaves);
  move_to_owner(rules.tactics);
  return rules;
}

}  // namespace

Game::Game(Rules rules, GameState state, const Seed& seed)
    : rules_(counted_apart(std::move(rules))), state_(std::move(state)), seed_(seed) {
  if (rules_.lexicon && !state_.board.empty()) checks_ = CrossChecks(state_.board, rules_);
}

std::optional<Seat> Game::to_move() const {
  if (state_.ending) return std::nullopt;
  return state_.to_move;
}

std::vector<Standing> Game::standings() const {
  std::vector<Standing> standings;
  standings.reserve(state_.players.size());
  for (const Player& player : state_.players) standings.push_back({player.score, player.withdrawn});
  return standings;
}

std::optional<Seat> Game::challengeable_seat() const {
  if (!state_.open_play) return std::nullopt;
  return state_.open_play_left_by.value_or(state_.neighbour(state_.to_move, -1));
}

bool Game::must_answer() const {
  const std::optional<Seat> seat = challengeable_seat();
  return seat && !state_.open_play_left_by && state_.players[*seat].rack.empty();
}

int Game::scoreless_limit() const {
  const int seats = static_cast<int>(state_.players.size());
  return (rules_.scoreless_limit_for(seats) * state_.players_left() + seats - 1) / seats;
}

View Game::view() const {
  const Player& own = state_.players[state_.to_move];
  View view{rules_, state_.board, checks_, own.rack, own.score};
  for (Seat seat = state_.to_move; (seat = state_.neighbour(seat, 1)) != state_.to_move;) {
    view.opponents.push_back({state_.players[seat].score, state_.players[seat].rack.size()});
  }
  view.bag_size = state_.bag.size();
  view.scoreless_turns = state_.scoreless_turns;
  view.scoreless_limit = scoreless_limit();
  if (state_.open_play) {
    view.challengeable = state_.open_play->play;
    view.scoreless_turns_before = state_.open_play->scoreless_turns_before;
    view.challengeable_has_left = state_.open_play_left_by.has_value();
  }
  view.must_answer = must_answer();
  view.last_play = state_.last_play;
  return view;
}

Position Game::position() const {
  Position position{state_.board, {}, state_.scoreless_turns, state_.open_play};
  if (state_.open_play_left_by) position.open_play.reset();
  Seat seat = state_.to_move;
  do {
    position.players.push_back(state_.players[seat]);
    seat = state_.neighbour(seat, 1);
  } while (seat != state_.to_move);
  return position;
}

Play Game::check(const Play& play) const {
  check_can_move();
  const Play fitted = fit_play(play, state_.board, rules_);
  check_held(fitted.used());
  if (rules_.challenge == ChallengeRule::refuse_phonies && rules_.lexicon) {
    std::vector<std::string> wrong;
    for (const Word& word : phonies_formed(fitted, state_.board, *rules_.lexicon)) {
      wrong.push_back(rules_.alphabet().spell_word(word));
    }
    if (!wrong.empty()) {
      refuse(error::not_a_word, "{} {} not in the word list", fmt::join(wrong, " and "),
             wrong.size() == 1 ? "is" : "are");
    }
  }
  return fitted;
}

Rack Game::play(const Play& play) {
  const Play fitted = check(play);
  state_.board.place(fitted);
  if (rules_.lexicon) checks_.update(fitted, state_.board, rules_);
  Player& player = mover();
  player.score += fitted.score;
  player.rack = player.rack.without(fitted.used());
  const Rack drawn = state_.bag.draw(rack_size - player.rack.size());
  player.rack.add(drawn);

  close_open_play();
  state_.last_play = fitted;
  const int scoreless_before = std::exchange(state_.scoreless_turns, 0);
  const Seat seat = std::exchange(state_.to_move, state_.neighbour(state_.to_move, 1));
  if (rules_.challenge != ChallengeRule::refuse_phonies) {
    state_.open_play = {fitted, drawn, scoreless_before};
  } else if (player.rack.empty()) {
    end_with_out(seat);
  }
  return drawn;
}

Rack Game::exchange(const Rack& tiles) {
  check_can_move();
  if (tiles.empty()) reject("an exchange needs at least one tile");
  if (const int needed = std::max(rules_.exchange_minimum, tiles.size());
      state_.bag.size() < needed) {
    refuse(error::cannot_exchange, "this exchange needs {} in the bag, which holds {}", needed,
           state_.bag.size());
  }
  check_held(tiles);
  const Rack drawn = state_.bag.draw(tiles.size());
  mover().rack = mover().rack.without(tiles);
  mover().rack.add(drawn);
  put_back(tiles);
  end_scoreless_turn();
  return drawn;
}

void Game::pass() {
  if (must_answer()) return end_with_out(*challengeable_seat());
  check_can_move();
  end_scoreless_turn();
}

std::vector<Word> Game::phonies() const {
  return phonies_formed(open_play().play, state_.board, *rules_.lexicon);
}

Ruling Game::challenge(bool is_phony) {
  const OpenPlay open = open_play();
  const bool went_out = must_answer();
  Ruling ruling{*challengeable_seat(), open.play, is_phony};
  close_open_play();
  if (is_phony) {
    ruling.points = -open.play.score;
    ruling.returned = take_back(ruling.seat, open);
    return ruling;
  }
  ruling.points = bonus_for_wrong_challenge(rules_.challenge);
  state_.players[ruling.seat].score += ruling.points;
  if (went_out) {
    end_with_out(ruling.seat);
  } else if (rules_.challenge == ChallengeRule::lose_turn) {
    ruling.turn_lost = true;
    end_scoreless_turn();
  }
  return ruling;
}

void Game::make(const Move& move) {
  if (const auto* placed = std::get_if<Play>(&move)) {
    play(*placed);
  } else if (const auto* swapped = std::get_if<Exchange>(&move)) {
    exchange(swapped->tiles);
  } else if (std::holds_alternative<Challenge>(move)) {
    challenge(!phonies().empty());
  } else {
    pass();
  }
}

void Game::withdraw(Seat seat) {
  if (state_.ending) refuse(error::game_over, "the game is over");
  Player& player = state_.players[seat];
  if (player.withdrawn) refuse(error::forbidden, "that seat has already left the game");
  if (seat == challengeable_seat()) state_.open_play_left_by = seat;
  player.withdrawn = true;
  state_.last_play.reset();
  if (seat == state_.to_move) state_.to_move = state_.neighbour(seat, 1);
  if (state_.players_left() == 1) {
    return end(EndReason::resigned, std::vector<int>(state_.players.size()));
  }
  put_back(std::exchange(player.rack, {}));
  end_if_scoreless();
}

void Game::check_can_move() const {
  if (state_.ending) refuse(error::game_over, "the game is over");
  if (must_answer()) {
    refuse(error::illegal_move, "the last play went out: challenge it, or pass to accept it");
  }
}

void Game::check_held(const Rack& tiles) const {
  const Rack& rack = state_.players[state_.to_move].rack;
  if (const Rack lacking = tiles.without(rack); !lacking.empty()) {
    refuse(error::not_in_rack, "your rack {} lacks {}{}", rules_.alphabet().spell_tiles(rack),
           rules_.alphabet().spell_tiles(lacking), lacking.count(blank) > 0 ? " (a blank)" : "");
  }
}

const OpenPlay& Game::open_play() const {
  if (state_.ending) refuse(error::game_over, "the game is over");
  if (rules_.challenge == ChallengeRule::refuse_phonies) {
    refuse(error::cannot_challenge,
           "this game's challenge rule is void: every word was checked when it was played");
  }
  if (!state_.open_play) {
    refuse(error::cannot_challenge, "only the play just made can be challenged, and only once");
  }
  return *state_.open_play;
}

void Game::put_back(const Rack& tiles) {
  Random random(seed_, state_.random_position);
  state_.bag.put_back(tiles, random);
  state_.random_position = random.position();
}

void Game::close_open_play() {
  state_.open_play.reset();
  state_.open_play_left_by.reset();
}

Rack Game::take_back(Seat seat, const OpenPlay& open) {
  state_.board.lift(open.play);
  state_.last_play.reset();
  if (rules_.lexicon) checks_.update(open.play, state_.board, rules_);
  Player& player = state_.players[seat];
  player.score -= open.play.score;
  // The tiles that a withdrawn player drew went back with the rest of that rack.
  const Rack returned = player.withdrawn ? open.play.used() : open.drawn;
  if (!player.withdrawn) {
    player.rack = player.rack.without(open.drawn);
    player.rack.add(open.play.used());
  }
  put_back(returned);
  state_.scoreless_turns = open.scoreless_turns_before + 1;
  end_if_scoreless();
  return returned;
}

void Game::end_scoreless_turn() {
  state_.last_play.reset();
  close_open_play();
  state_.to_move = state_.neighbour(state_.to_move, 1);
  ++state_.scoreless_turns;
  end_if_scoreless();
}

void Game::end_if_scoreless() {
  if (state_.scoreless_turns >= scoreless_limit()) end(EndReason::scoreless, rack_penalties());
}

void Game::end_with_out(Seat seat) {
  std::vector<int> adjustments = rack_penalties();
  adjustments[seat] = -std::accumulate(adjustments.begin(), adjustments.end(), 0);
  if (adjustments.size() == 2) adjustments[seat] -= std::exchange(adjustments[1 - seat], 0);
  end(EndReason::went_out, std::move(adjustments));
}

void Game::end(EndReason reason, std::vector<int> adjustments) {
  for (std::size_t seat = 0; seat < adjustments.size(); ++seat) {
    state_.players[seat].score += adjustments[seat];
  }
  close_open_play();
  state_.ending = {reason, std::move(adjustments)};
}

std::vector<int> Game::rack_penalties() const {
  std::vector<int> penalties;
  penalties.reserve(state_.players.size());
  for (const Player& player : state_.players)
    penalties.push_back(-rules_.tiles->value(player.rack));
  return penalties;
}

}  // namespace gridhall::scrabble
