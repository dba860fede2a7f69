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

  /// The bonus and the tiles' points, in a word that is multiplied.
  Equity worth(int multiplier) const { return bonus + one_point * points * multiplier; }
};

/// Some subsets of one size, as a bit for each.
using SubsetSet = std::uint64_t;

/// Subsets of one size, with bounds on what any of them is worth.
class SubsetGroup {
 public:
  /// Bounds are exact up to this multiplier.
  static constexpr int multipliers = 3;

  void add(const Subset& subset, int bit) {
    members_ |= SubsetSet{1} << bit;
    for (int i = 0; i < multipliers; ++i) best_[i] = std::max(best_[i], subset.worth(i + 1));
    most_points_ = std::max(most_points_, one_point * subset.points);
  }

  SubsetSet members() const { return members_; }
  Equity bound(int multiplier) const {
    const int exact = std::min(multiplier, multipliers);
    return best_[exact - 1] + most_points_ * (multiplier - exact);
  }

 private:
  SubsetSet members_ = 0;
  std::array<Equity, multipliers> best_{no_equity, no_equity, no_equity};
  Equity most_points_ = 0;
};

/// All that a search needs to know about a rack's subsets, worked out once for the turn.
class RackSubsets {
 public:
  RackSubsets(const Rack& rack, const Rules& rules, const Valuation& valuation);

  /// Each distinct choice of so many tiles or, `alone`, those that may be a word by themselves.
  const SubsetGroup& group(int size, bool alone) const { return groups_[size - 1][alone]; }
  /// Those of this size, by their bits.
  const Subset* of_size(int size) const { return subsets_[half_of(size)].data(); }

  /// Those of this size, among others, that have any of these tiles.
  static SubsetSet with_any(int size, RackMask tiles) {
    return numbering.with_any[half_of(size)][tiles];
  }

  /// Those of this size, among others, that may be worth this much.
  SubsetSet reaching(int size, int multiplier, Equity worth) const {
    const Equity shortfall = group(size, false).bound(multiplier) - worth;
    return within_[std::min(multiplier, SubsetGroup::multipliers) - 1][step_of(shortfall)]
                  [half_of(size)];
  }

 private:
  /// There are 64 subsets of up to three tiles and 64 of more, so each half fills a `SubsetSet`.
  static constexpr int half_of(int size) { return size / 4; }
  template <typename Value>
  using ByHalf = std::array<Value, 2>;
  static_assert(rack_size == 7);

  /// Which bit stands for which places on a rack.
  struct Numbering {
    constexpr Numbering();

    ByHalf<std::array<std::uint8_t, 64>> masks{};
    std::array<SubsetSet, rack_size + 1> of_size{};
    ByHalf<ByRackMask<SubsetSet>> with_any{};
  };
  static const Numbering numbering;

  /// Shortfalls are told apart in steps of just over a point.
  static constexpr int steps = 32;
  static int step_of(Equity shortfall) {
    return static_cast<int>(std::clamp<Equity>(shortfall >> 7, 0, steps - 1));
  }

  static SubsetSet distinct_choices(const Rack& rack, int size);
  void rank(int size);

  ByHalf<std::array<Subset, 64>> subsets_;
  std::array<std::array<SubsetGroup, 2>, rack_size> groups_;
  /// For each multiplier, the subsets that fall at most so many steps short of their size's best.
  std::array<std::array<ByHalf<SubsetSet>, steps>, SubsetGroup::multipliers> within_{};
};

}  // namespace gridhall::scrabble
