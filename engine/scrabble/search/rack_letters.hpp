#pragma once

#include "engine/scrabble/search/valuation.hpp"
#include "engine/scrabble/tile_set.hpp"

namespace gridhall::scrabble {

/// Tells from tables which of a rack's tiles can be played as some letters.
class RackLetters {
 public:
  RackLetters(const Rack& rack, const TileSet& tiles)
      : is_long_alphabet_(tiles.alphabet().last_letter() >= 32) {
    for (int place = 0; place < rack.size(); ++place) {
      const Tile tile = rack.begin()[place];
      const auto bit = static_cast<std::uint8_t>(1U << place);
      if (tile == blank) {
        blanks_ |= bit;
      } else {
        const auto letter = static_cast<std::uint8_t>(only(tile % 8));
        for (std::uint8_t letters = 0; auto& mask : by_byte_[tile / 8]) {
          mask |= (letters++ & letter) != 0 ? bit : std::uint8_t{0};
        }
      }
      const auto value = static_cast<std::uint8_t>(tiles.value(tile));
      for (RackMask mask = 0; mask < bit; ++mask) {
        top_values_[bit + mask] = std::max(top_values_[mask], value);
      }
    }
  }

  /// The tiles, blanks too, that can be played as one of these letters.
  std::uint8_t fitting(LetterSet letters) const {
    std::uint8_t mask = letters != 0 ? blanks_ : 0;
    const auto add_half = [&](int first) {
      for (int byte = first; byte < first + 4; ++byte)
        mask |= by_byte_[byte][letters >> 8 * byte & 0xFF];
    };
    add_half(0);
    if (is_long_alphabet_) add_half(4);
    return mask;
  }

  /// The value of the most valuable of these tiles.
  int top_value(RackMask mask) const { return top_values_[mask]; }

 private:
  bool is_long_alphabet_;
  std::uint8_t blanks_ = 0;
  /// For each byte of a set of letters, and each value of it.
  std::array<std::array<std::uint8_t, 256>, sizeof(LetterSet)> by_byte_{};
  ByRackMask<std::uint8_t> top_values_{};
};

}  // namespace gridhall::scrabble
