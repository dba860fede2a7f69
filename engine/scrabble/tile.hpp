#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace gridhall::scrabble {

/// A letter's number in its alphabet, from 1. A blank that stands for a letter adds `blank_flag`.
using Tile = std::uint8_t;

/// On a rack or in the bag.
inline constexpr Tile blank = 0;
/// On the board, an empty square. In a play, a square whose tile is already there.
inline constexpr Tile no_tile = 0;
inline constexpr Tile blank_flag = 0x80;

inline constexpr int max_letters = 63;
inline constexpr int max_board_size = 21;
inline constexpr int rack_size = 7;

constexpr Tile as_blank(Tile letter) { return letter | blank_flag; }
constexpr bool is_played_blank(Tile tile) { return (tile & blank_flag) != 0; }
constexpr Tile letter_of(Tile tile) { return tile & static_cast<Tile>(~blank_flag); }
/// What a played tile was on the rack.
constexpr Tile unplayed(Tile tile) { return is_played_blank(tile) ? blank : tile; }

/// One bit for each letter, by its number.
using LetterSet = std::uint64_t;

inline constexpr LetterSet all_letters = ~LetterSet{1};
constexpr LetterSet only(Tile letter) { return LetterSet{1} << letter; }

constexpr int count_letters(LetterSet letters) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  // Plain x86-64 has no instruction for it, and std::popcount would call a library function.
  letters -= letters >> 1 & 0x5555555555555555;
  letters = (letters & 0x3333333333333333) + (letters >> 2 & 0x3333333333333333);
  return static_cast<int>(((letters + (letters >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >>
                          56);
#else
  return std::popcount(letters);
#endif
}

/// Removes and returns the first letter of a set that is not empty.
constexpr Tile take_first(LetterSet& letters) {
  const auto letter = static_cast<Tile>(std::countr_zero(letters));
  letters &= letters - 1;
  return letter;
}

/// How many there are of the blank and of each letter.
using TileCounts = std::array<int, max_letters + 1>;

/// At most a board's width of tiles, held without allocation.
class Word {
 public:
  Word() = default;
  explicit Word(std::span<const Tile> tiles) : size_(static_cast<std::uint8_t>(tiles.size())) {
    std::ranges::copy(tiles, tiles_.begin());
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == max_board_size; }
  const Tile* begin() const { return tiles_.data(); }
  const Tile* end() const { return tiles_.data() + size_; }
  Tile operator[](int index) const { return tiles_[index]; }
  Tile& operator[](int index) { return tiles_[index]; }

  void push_back(Tile tile) { tiles_[size_++] = tile; }
  void pop_back() { tiles_[--size_] = no_tile; }

  /// Dictionary order, since the unused places hold zeros.
  auto operator<=>(const Word&) const = default;  // NOLINT(modernize-use-nullptr): as for Square.

 private:
  std::array<Tile, max_board_size> tiles_{};
  std::uint8_t size_ = 0;
};

}  // namespace gridhall::scrabble
