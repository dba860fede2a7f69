#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scrabble/square.hpp"

namespace gridhall::scrabble {

/// What a square multiplies by when a tile is first put on it.
struct Premium {
  char symbol = '.';
  std::uint8_t letter = 1;
  std::uint8_t word = 1;

  bool operator==(const Premium&) const = default;
};

/// The symbols are those that other Scrabble programs print.
inline constexpr std::array<Premium, 7> premiums{
    {{'.', 1, 1}, {'\'', 2, 1}, {'"', 3, 1}, {'^', 4, 1}, {'-', 1, 2}, {'=', 1, 3}, {'~', 1, 4}}};

/// A square board's premiums, and the square that the first word must cover.
class Layout {
 public:
  static constexpr int min_size = 3;

  /// `rows` are in the symbols of `premiums`. Refuses any that make no board.
  Layout(const std::vector<std::string>& rows, Square start);

  int size() const { return size_; }
  Square start() const { return start_; }
  Premium at(Square square) const { return squares_[square]; }
  std::vector<std::string> rows() const;

  bool operator==(const Layout&) const = default;

 private:
  int size_;
  Square start_;
  SquareMap<Premium> squares_;
};

/// Reads a layout file: a line for each row, with dots or spaces for plain squares. A first line
/// `ROW, COLUMN`, counted from 0, moves the start from the centre.
Layout read_layout(std::string_view text);

}  // namespace gridhall::scrabble
