#pragma once

#include "engine/scrabble/cross_checks.hpp"
#include "engine/scrabble/search/rack_subsets.hpp"

namespace gridhall::scrabble {

/// Board tiles side by side in a line; perhaps none.
struct Run {
  AnagramKey key;
  std::int16_t points;
  std::uint8_t length;
  /// The rack's tiles that can come next in a word that starts with the run.
  std::uint8_t followers;
};

/// An empty square as one rack sees it, for plays in one direction.
struct Gap {
  /// The tiles just before it.
  Run before;
  /// What the cross word's other tiles score once a tile is here.
  std::int16_t cross_points;
  /// How many times a tile here counts in the cross word: 0 if there is none.
  std::uint8_t cross_weight;
  std::uint8_t letter_multiplier;
  std::uint8_t word_multiplier;
  /// The rack's tiles that the cross word allows, and that some word has before the next run.
  std::uint8_t fitting;
  std::uint8_t row;
  std::uint8_t column;
};

/// The empty squares of one row or column, then one past the edge on which nothing fits.
struct GapLine {
  std::array<Gap, max_board_size + 1> gaps;
  /// A bit for each gap on which a tile would touch the board's, or cover the start square.
  std::uint32_t anchors;
  /// A bit for each gap on which some tile fits.
  std::uint32_t open;
  Direction direction;
};

/// Fills `line` with the row or column of this number, or returns false if no play can be in it.
bool read_gaps(GapLine& line, int number, Direction direction, const Board& board,
               const CrossChecks& checks, const Rules& rules, const RackSubsets& rack);

}  // namespace gridhall::scrabble
