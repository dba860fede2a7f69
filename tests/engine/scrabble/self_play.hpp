#pragma once

#include <stdexcept>

#include "engine/scrabble/analysis.hpp"
#include "engine/scrabble/tactician/features.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {

inline constexpr Work short_think = 8 * work_per_ms;

inline Rules made_up_english() { return test_library().rules({.lexicon = "made_up"}); }

/// Self-play by `equity` until the bag is down to this size.
inline Game game_with_bag(int most_tiles, int seed, int seats = 2) {
  Game game(made_up_english(), seats, Seed::from_number(seed));
  while (game.to_move() && game.state().bag.size() > most_tiles) game.make(equity_bot(game.view()));
  return game;
}

/// Calls `visit` with each position of a game of `tactician` against itself.
template <typename Visit>
void each_view(const Rules& rules, int seats, Visit visit) {
  for (Game game(rules, seats, Seed::from_number(seats)); game.to_move();) {
    visit(game.view());
    game.make(tactician_bot(game.view()));
  }
}

inline Analysis analysis_of(const View& view, const std::optional<Move>& played) {
  Meter meter;
  Random random{Seed{}};
  return analyse(view, played, 3, random, {meter, short_think});
}

inline std::size_t feature_number(const std::string& name) {
  const std::vector<std::string>& names = tactician::feature_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument("there is no feature " + name);
  return found - names.begin();
}

}  // namespace gridhall::scrabble
