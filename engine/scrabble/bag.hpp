#pragma once

#include <vector>

#include "engine/random.hpp"
#include "engine/scrabble/rack.hpp"

namespace gridhall::scrabble {

/// The tiles not yet drawn, in the order in which they will be. Shuffling once, rather than at
/// each draw, gives two games with one seed the same run of tiles whatever their players do.
class Bag {
 public:
  Bag() = default;
  /// The last tile is drawn first.
  explicit Bag(std::vector<Tile> tiles) : tiles_(std::move(tiles)) {}

  int size() const { return static_cast<int>(tiles_.size()); }
  bool empty() const { return tiles_.empty(); }
  const std::vector<Tile>& tiles() const { return tiles_; }

  void shuffle(Random& random) {
    // std::shuffle differs between standard libraries.
    for (int last = size() - 1; last > 0; --last) {
      std::swap(tiles_[last], tiles_[random.below(last + 1)]);
    }
  }

  /// As many as there are, up to `count`.
  Rack draw(int count) {
    Rack drawn;
    for (; count > 0 && !empty(); --count) {
      drawn.add(tiles_.back());
      tiles_.pop_back();
    }
    return drawn;
  }

  /// Each goes to a random place, since whoever returns it has seen it.
  void put_back(const Rack& tiles, Random& random) {
    for (const Tile tile : tiles) tiles_.insert(tiles_.begin() + random.below(size() + 1), tile);
  }

  bool operator==(const Bag&) const = default;

 private:
  std::vector<Tile> tiles_;
};

}  // namespace gridhall::scrabble
