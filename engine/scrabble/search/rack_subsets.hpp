#pragma once

#include "engine/scrabble/rules.hpp"
#include "engine/scrabble/search/valuation.hpp"

namespace gridhall::scrabble {

/// Tiles that a play could take from the rack.
struct Subset {
  /// What taking them adds wherever they go: the value of those kept, and any bingo bonus.
  Equity bonus;
  AnagramKey key;
  std::uint16_t points;
  std::uint8_t mask;
  std::uint8_t blanks;
};

/// Whether the subset may be a word with the board tiles of this key. The table has no filter for
/// two blanks, so they always may.
inline bool may_spell(const AnagramTable& table, const Subset& subset, AnagramKey through) {
  return std::max(subset.blanks > 1, table.may_spell(subset.key + through, subset.blanks > 0));
}

/// Subsets of one size, with bounds on what any of them can earn.
class SubsetGroup {
 public:
  const Subset* begin() const { return subsets_.data(); }
  const Subset* end() const { return subsets_.data() + size_; }

  void add(const Subset& subset) {
    subsets_[size_++] = subset;
    best_single_ = std::max(best_single_, subset.bonus + subset.points * one_point);
    best_double_ = std::max(best_double_, subset.bonus + subset.points * one_point * 2);
    most_points_ = std::max<int>(most_points_, subset.points);
  }

  /// At least the best bonus plus points, where the word's points are multiplied.
  Equity bound(int multiplier) const {
    const Equity doubled = best_double_ + one_point * most_points_ * (multiplier - 2);
    return multiplier == 1 ? best_single_ : doubled;
  }

  static constexpr int max_size = 35;

 private:
  Equity best_single_ = no_equity;
  Equity best_double_ = no_equity;
  int most_points_ = 0;
  int size_ = 0;
  std::array<Subset, max_size> subsets_;
};

/// All that a search needs to know about a rack, worked out once for the turn.
class RackSubsets {
 public:
  /// Each further blank would multiply the lookups by the size of the alphabet.
  static constexpr int max_blanks = 2;

  RackSubsets(const Rack& rack, const Rules& rules, const Valuation& valuation);

  int rack_tiles() const { return rack_tiles_; }

  /// Each distinct choice of this many tiles.
  const SubsetGroup& of_size(int size) const { return all_[size - 1]; }
  /// Those that may be a word with no board tile in it.
  const SubsetGroup& words_of_size(int size) const { return words_[size - 1]; }

  RackMask places_of(Tile tile) const { return places_[tile]; }
  /// The tiles, blanks too, that can be played as one of these letters.
  RackMask fitting(LetterSet letters) const {
    RackMask mask = letters != 0 ? places_[blank] : 0;
    for (int place = 0; place < rack_size; ++place) {
      mask |= static_cast<RackMask>((letters & letter_at_[place]) != 0) << place;
    }
    return mask;
  }
  /// The value of the most valuable of these tiles.
  int top_value(RackMask mask) const { return top_values_[mask]; }

 private:
  int rack_tiles_;
  std::array<LetterSet, rack_size> letter_at_{};
  std::array<std::uint8_t, max_letters + 1> places_{};
  ByRackMask<std::uint8_t> top_values_{};
  std::array<SubsetGroup, rack_size> all_;
  std::array<SubsetGroup, rack_size> words_;
};

}  // namespace gridhall::scrabble
