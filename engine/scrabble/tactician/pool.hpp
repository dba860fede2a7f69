#pragma once

#include "engine/scrabble/leaves/leaves.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble::tactician {

/// A fraction in fixed point, since whole numbers make the same choices on every machine.
using Fixed = std::int64_t;
inline constexpr Fixed unit = LetterShares::whole;

constexpr Fixed times(Fixed one, Fixed other) { return one * other / unit; }

/// How well a square suits a word as its first, an inner and its last letter. An empty square with
/// no word across it has `unit` for each.
using Fit = std::array<Fixed, 3>;

/// What the unseen tiles make likely for the next player's rack.
struct Pool {
  Pool(const View& view, const Leaves& leaves);
  Pool(const TileCounts& unseen, int tiles_on_rack, const Rules& rules, const Leaves& leaves);

  /// For a square that allows only some letters.
  struct Hook {
    Fit fit{};
    /// The likely value of a tile that is put there for its value.
    Fixed dear_value = 0;
  };
  Hook hook(LetterSet allowed) const;

  struct Letter {
    int count = 0;
    int value = 0;
    /// The chance that the rack has one.
    Fixed held = 0;
    Fit fit{};
  };

  std::array<Letter, max_letters + 1> letters;
  int size = 0;
  int rack_tiles;
  /// Of one tile.
  Fixed mean_value = 0;
  Fixed dear_value = 0;
  /// How far the mean value is above that of a whole set.
  Fixed extra_value = 0;
  /// The mean of what a tile is worth as a leave, in points.
  Fixed quality = 0;
  /// In a whole rack.
  Fixed blanks = 0;
};

}  // namespace gridhall::scrabble::tactician
