#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "protocol/game_type.hpp"

namespace gridhall::cli {

/// Games of two seats between built-in bots. They come in pairs, with one seed and the seats
/// swapped, and the pairs go to each two of the bots in turn.
struct Match {
  std::vector<std::string> bots;
  Json options = Json::object();
  std::int64_t games = 0;
  Seed seed;
};

/// One bot's results.
struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t points = 0;

  std::int64_t games() const { return wins + draws + losses; }
  double mean_score() const { return static_cast<double>(points) / static_cast<double>(games()); }
};

/// A tally for each bot, the same for any number of threads. `on_game` is told how many games are
/// over after each one, by one thread at a time. Throws a Refusal for a bad bot or option.
std::vector<Tally> play_match(const GameType& type, const Match& match, int threads,
                              const std::function<void(std::int64_t)>& on_game);

}  // namespace gridhall::cli
