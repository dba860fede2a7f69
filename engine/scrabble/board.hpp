#pragma once

#include <string>
#include <vector>

#include "engine/scrabble/play.hpp"

namespace gridhall::scrabble {

/// The tiles that have been played. It judges nothing: see placement.hpp.
class Board {
 public:
  Board() = default;
  explicit Board(int size) : size_(size) {}

  int size() const { return size_; }
  int tile_count() const { return tile_count_; }
  bool empty() const { return tile_count_ == 0; }

  bool contains(Square square) const {
    return square.row >= 0 && square.row < size_ && square.column >= 0 && square.column < size_;
  }
  /// `no_tile` for an empty square, or for one off the board.
  Tile at(Square square) const { return contains(square) ? tiles_[square] : no_tile; }
  bool filled(Square square) const { return at(square) != no_tile; }

  /// A bit for each filled square of a row (across) or a column (down). None off the board.
  std::uint32_t filled_in(Direction direction, int number) const {
    return filled_[static_cast<int>(direction)][number + 1];
  }

  /// Whether a tile lies just before or after the square.
  bool has_neighbour(Square square, Direction direction) const {
    return filled(square.step(direction, -1)) || filled(square.step(direction));
  }
  /// The first square of the word that a tile on this square would be part of.
  Square word_start(Square square, Direction direction) const;

  void set(Square square, Tile tile);
  void place(const Play& play);
  /// Takes a play that was placed off again.
  void lift(const Play& play);

  bool operator==(const Board&) const = default;

 private:
  int size_ = 15;
  int tile_count_ = 0;
  SquareMap<Tile> tiles_;
  std::array<std::array<std::uint32_t, max_board_size + 2>, 2> filled_{};
};

/// A text for each row, with a dot for an empty square.
std::vector<std::string> write_rows(const Board& board, const Alphabet& alphabet);

/// Reads the rows of a square board, in which a dot or a number stands for empty squares.
Board read_rows(const std::vector<std::string>& rows, const Alphabet& alphabet);

}  // namespace gridhall::scrabble
