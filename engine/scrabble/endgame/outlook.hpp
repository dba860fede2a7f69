#pragma once

#include <span>
#include <vector>

#include "engine/scrabble/endgame/effort.hpp"
#include "engine/scrabble/endgame/lines.hpp"

namespace gridhall::scrabble::endgame {

/// Beyond the value of any endgame.
inline constexpr int unbounded = 1 << 29;

/// One player's part of a position.
struct Side {
  const Hand* hand = nullptr;
  Subset tiles = 0;
  std::span<const LinePlay> plays;

  int points() const { return hand->points(tiles); }
};

/// A move, and what can be said of its value without making it.
struct Candidate {
  const LinePlay* play;
  int estimate;
  /// Proved: the other side has a reply that ends the game and holds the mover to this.
  int ceiling;
};

/// Lists the pass and the plays that do not go out, leaving out those whose ceiling is no more
/// than `floor`. Returns the highest ceiling of those left out.
int list_candidates(const Lines& lines, const Side& mover, const Side& other, int floor,
                    std::vector<Candidate>& candidates, Effort& effort);

}  // namespace gridhall::scrabble::endgame
