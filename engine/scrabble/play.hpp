#pragma once

#include "engine/scrabble/rack.hpp"
#include "engine/scrabble/square.hpp"

namespace gridhall::scrabble {

/// Tiles put on the board in one line.
struct Play {
  /// The first square of the main word.
  Square start;
  Direction direction = Direction::across;
  /// The whole main word, with `no_tile` where it runs through a tile on the board.
  Word tiles;
  int score = 0;

  Square square(int index) const { return start.step(direction, index); }

  /// How many tiles it puts down.
  int placed() const;
  /// The tiles that it takes from the rack.
  Rack used() const;

  bool operator==(const Play&) const = default;
};

/// The one order in which plays are listed and chosen, so that no result depends on the order of
/// generation: higher score, fewer blanks, across before down, top row, left column, alphabet.
bool ranks_before(const Play& one, const Play& other);

}  // namespace gridhall::scrabble
