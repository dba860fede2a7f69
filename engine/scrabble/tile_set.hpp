#pragma once

#include <string_view>
#include <vector>

#include "engine/scrabble/alphabet.hpp"

namespace gridhall::scrabble {

/// How many tiles of one kind a game has, and what each is worth.
struct Supply {
  int count = 0;
  int value = 0;

  bool operator==(const Supply&) const = default;
};

class TileSet {
 public:
  /// With these limits no game's score can overflow.
  static constexpr int max_value = 50;
  static constexpr int max_tiles = 1000;

  /// `supplies` has the blank's first, then one for each letter.
  TileSet(Alphabet alphabet, std::vector<Supply> supplies);

  const Alphabet& alphabet() const { return alphabet_; }
  int count(Tile tile) const { return supplies_[tile].count; }
  int total() const;

  /// Of a tile on a rack or on the board.
  int value(Tile tile) const { return supplies_[unplayed(tile)].value; }
  int value(std::span<const Tile> tiles) const;

  /// The same tiles under the numbers of another alphabet, which must have all their letters.
  TileSet renumbered(const Alphabet& alphabet) const;

  bool operator==(const TileSet&) const = default;

 private:
  Alphabet alphabet_;
  std::vector<Supply> supplies_;
};

}  // namespace gridhall::scrabble
