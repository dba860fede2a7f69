#pragma once

#include <functional>

#include "engine/random.hpp"
#include "engine/scrabble/leaves/leaves.hpp"
#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

struct Training {
  /// In the last generation. Each one before it plays half as many as the next.
  std::int64_t games = 5000;
  int generations = 7;
  Seed seed;

  std::int64_t games_in(int generation) const;
  std::int64_t total_games() const;
};

/// Learns leave values from self-play under these rules, starting from none. The result does not
/// depend on `threads`. `on_game` gets the number of games finished, from one thread at a time.
Leaves train_leaves(Rules rules, const Training& training, int threads = 1,
                    const std::function<void(std::int64_t)>& on_game = {});

}  // namespace gridhall::scrabble
