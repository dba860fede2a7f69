#pragma once

#include "engine/scrabble/endgame/hand.hpp"
#include "engine/scrabble/play.hpp"

/// The solver sees a board as lines: the rows, then the columns. Both the lines of a direction and
/// the places in a line count from 1, which leaves a border of squares that take no tile.
namespace gridhall::scrabble::endgame {

inline constexpr int line_length = max_board_size + 3;
inline constexpr int line_count = 2 * line_length;

/// A bit for each place in a line.
using Places = std::uint32_t;

constexpr Places place_bit(int place) { return Places{1} << place; }
constexpr int take_place(Places& places) {
  const int place = std::countr_zero(places);
  places &= places - 1;
  return place;
}

constexpr bool is_column(int line) { return line >= line_length; }
/// The line that crosses this one at a place.
constexpr int line_across(int line, int place) {
  return is_column(line) ? place : line_length + place;
}
/// The place at which this line crosses the others.
constexpr int place_across(int line) { return is_column(line) ? line - line_length : line; }

constexpr Direction direction_of(int line) {
  return is_column(line) ? Direction::down : Direction::across;
}
constexpr Square square_at(int line, int place) {
  const int number = place_across(line) - 1;
  return is_column(line) ? Square{place - 1, number} : Square{number, place - 1};
}

/// Spreads the bits of a number over a hash key. This is the last step of SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// A play in the form that the solver copies and compares quickly. The default is a pass.
struct LinePlay {
  /// The new tiles, in order.
  std::array<Tile, rack_size> tiles{};
  std::uint8_t line = 0;
  Places placed = 0;
  /// The main word's squares, and the empty one at each end.
  Places reach = 0;
  int score = 0;
  Subset used = 0;

  bool is_pass() const { return placed == 0; }

  /// Recognises the play in another position. Two plays rarely share one, and none has 0.
  std::uint32_t signature() const {
    std::uint64_t bits = 0;
    for (int i = 0; i < rack_size; ++i) bits |= std::uint64_t{tiles[i]} << 8 * i;
    const std::uint64_t where = std::uint64_t{placed} << 8 | line;
    return static_cast<std::uint32_t>((bits + where * 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 >>
                                      32) |
           1;
  }

  /// It must not be a pass.
  Play as_play() const {
    const int first = std::countr_zero(reach) + 1;
    Play play{square_at(line, first), direction_of(line), {}, score};
    for (int place = first, next = 0; (reach & place_bit(place + 1)) != 0; ++place) {
      play.tiles.push_back((placed & place_bit(place)) != 0 ? tiles[next++] : no_tile);
    }
    return play;
  }
};

}  // namespace gridhall::scrabble::endgame
