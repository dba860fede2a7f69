#pragma once

#include <optional>
#include <string_view>

#include "engine/scrabble/alphabet.hpp"

namespace gridhall::scrabble {

/// Up to seven tiles in alphabetical order, blanks last. The order in which they were drawn is
/// not kept, so it cannot leak.
class Rack {
 public:
  Rack() = default;
  /// Refuses more than seven.
  explicit Rack(std::span<const Tile> tiles);

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == rack_size; }
  const Tile* begin() const { return tiles_.data(); }
  const Tile* end() const { return tiles_.data() + size_; }
  int count(Tile tile) const { return static_cast<int>(std::count(begin(), end(), tile)); }

  /// The rack must have room.
  void add(Tile tile);
  void add(const Rack& tiles);
  /// Returns whether it was there.
  bool remove(Tile tile);
  /// Those of these tiles that `other` does not hold.
  Rack without(const Rack& other) const;

  bool operator==(const Rack&) const = default;

 private:
  std::array<Tile, rack_size> tiles_{};
  std::uint8_t size_ = 0;
};

/// Reads `AEINST?` in any case and order.
Rack read_rack(std::string_view text, const Alphabet& alphabet);

}  // namespace gridhall::scrabble
