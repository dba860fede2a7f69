#pragma once

#include "engine/scrabble/rack.hpp"
#include "engine/scrabble/tile_set.hpp"

namespace gridhall::scrabble::endgame {

/// Some of a hand's tiles, a bit for each. Of like tiles it always has the first ones, so equal
/// sets have equal bits and `holds` is one instruction.
using Subset = std::uint8_t;
inline constexpr int subset_count = 1 << rack_size;

constexpr bool holds(Subset tiles, Subset part) { return (part & ~tiles) == 0; }

/// The rack with which one side starts the endgame, and tables of its subsets.
class Hand {
 public:
  Hand(const Rack& rack, const TileSet& tiles);

  Subset whole() const { return whole_; }
  /// The bits of one letter's tiles, or of the blanks.
  Subset copies(Tile tile) const { return copies_[tile]; }

  Subset without(Subset tiles, Subset part) const { return normal_[tiles ^ part]; }
  int points(Subset tiles) const { return points_[tiles]; }
  /// The blank is letter 0.
  LetterSet kinds(Subset tiles) const { return kinds_[tiles]; }
  /// What the tiles can spell: any letter, with a blank.
  LetterSet letters(Subset tiles) const {
    return (tiles & copies_[blank]) != 0 ? all_letters : kinds_[tiles];
  }

 private:
  Subset whole_;
  std::array<Subset, max_letters + 1> copies_{};
  /// These are indexed by any bits, whichever of the like tiles they name.
  std::array<Subset, subset_count> normal_{};
  std::array<int, subset_count> points_{};
  std::array<LetterSet, subset_count> kinds_{};
};

}  // namespace gridhall::scrabble::endgame
