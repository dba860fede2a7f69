#pragma once

#include "engine/scrabble/champion/playout.hpp"

namespace gridhall::scrabble {

/// A move with what is expected to come of it.
struct Contender {
  ValuedMove move;
  Outcome outcome;

  std::int64_t worth() const { return outcome.worth(); }
};

/// The moves whose chances someone will see, which need playouts even if they cannot be best.
struct Shown {
  /// So many of the best.
  std::size_t count = 0;
  std::optional<Move> also;
};

/// Starts from what `tactician`'s model expects of each move, and plays them out on the same
/// guesses, always where that is likeliest to change the choice. Returns them all, best first.
std::vector<Contender> race(const View& view, const std::vector<ValuedMove>& moves,
                            const Shown& shown, Random& random, Budget budget);

}  // namespace gridhall::scrabble
