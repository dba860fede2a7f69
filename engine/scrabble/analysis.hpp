#pragma once

#include "engine/scrabble/champion/champion.hpp"

namespace gridhall::scrabble {

struct RatedMove {
  Move move;
  /// With the bag empty and two players, or for a scoreless turn that ends the game, the gain in
  /// spread to the end of the game.
  Equity equity = 0;
  Chance win = 0;
};

struct Analysis {
  /// The likeliest to win first.
  std::vector<RatedMove> best;
  std::optional<RatedMove> played;
  /// Of any move, which may be none of those listed.
  Equity top_equity = no_equity;
  /// An endgame in which every equity here is proved.
  bool exact = false;
};

/// Rates the `count` best moves, and the one that was `played`, from what the mover could know.
Analysis analyse(const View& view, const std::optional<Move>& played, std::size_t count,
                 Random& random, Budget budget);

}  // namespace gridhall::scrabble
