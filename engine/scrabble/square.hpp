#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "engine/scrabble/tile.hpp"

namespace gridhall::scrabble {

enum class Direction : std::uint8_t { across, down };

inline constexpr std::array both_directions{Direction::across, Direction::down};

constexpr Direction crossing(Direction direction) {
  return direction == Direction::across ? Direction::down : Direction::across;
}

/// Counted from 0 at the top left.
struct Square {
  int row = 0;
  int column = 0;

  constexpr Square step(Direction direction, int count = 1) const {
    return direction == Direction::across ? Square{row, column + count}
                                          : Square{row + count, column};
  }

  /// As in `H8`.
  std::string name() const { return static_cast<char>('A' + column) + std::to_string(row + 1); }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison.
  auto operator<=>(const Square&) const = default;
};

/// A value for each square of the largest board.
template <typename Value>
class SquareMap {
 public:
  const Value& operator[](Square square) const { return values_[square.row][square.column]; }
  Value& operator[](Square square) { return values_[square.row][square.column]; }

  bool operator==(const SquareMap&) const = default;

 private:
  std::array<std::array<Value, max_board_size>, max_board_size> values_{};
};

}  // namespace gridhall::scrabble
