#pragma once

#include <bit>
#include <cstdint>

namespace gridhall::monsters {

/// A set of an arena's cells, by number.
class Cells {
 public:
  static constexpr int capacity = 128;

  Cells() = default;
  static Cells only(int cell) {
    const std::uint64_t bit = std::uint64_t{1} << cell % 64;
    return cell < 64 ? Cells(bit, 0) : Cells(0, bit);
  }

  bool empty() const { return (low_ | high_) == 0; }
  int size() const { return std::popcount(low_) + std::popcount(high_); }
  bool contains(int cell) const { return !(*this & only(cell)).empty(); }

  Cells operator|(Cells other) const { return {low_ | other.low_, high_ | other.high_}; }
  Cells operator&(Cells other) const { return {low_ & other.low_, high_ & other.high_}; }
  Cells operator-(Cells other) const { return {low_ & ~other.low_, high_ & ~other.high_}; }
  Cells& operator|=(Cells other) { return *this = *this | other; }
  Cells& operator-=(Cells other) { return *this = *this - other; }

  /// Removes and returns the lowest cell of a set that is not empty.
  int take_first() {
    const bool is_low = low_ != 0;
    std::uint64_t& word = is_low ? low_ : high_;
    const int cell = std::countr_zero(word) + (is_low ? 0 : 64);
    word &= word - 1;
    return cell;
  }

  /// Counted from 0.
  int nth(int index) const {
    Cells rest = *this;
    for (; index > 0; --index) rest.take_first();
    return rest.take_first();
  }

 private:
  Cells(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace gridhall::monsters
