#pragma once

#include "engine/scrabble/search/gaps.hpp"
#include "engine/scrabble/search/rack_subsets.hpp"

namespace gridhall::scrabble {

/// Every span that could hold a play, the most promising first.
class Spans {
 public:
  Spans(const Gaps& gaps, const RackSubsets& subsets, int most_tiles);

  /// Moves the next ones that may reach the threshold into `batch`, and returns the part filled.
  std::span<const Span> take(std::span<Span> batch, Equity threshold);

 private:
  /// A span as one number, of which there is a place for each in `next_`.
  using Number = std::uint16_t;
  static constexpr int per_gap = rack_size + 1;
  static constexpr Number none = 0;
  static constexpr int tier_count = 128;

  /// Tiers of about two and a half points order the spans well enough, and cost no sorting.
  static int tier_of(Equity bound) {
    return static_cast<int>(std::clamp<Equity>((bound >> 8) + 16, 0, tier_count - 1));
  }

  /// A list for each tier.
  std::array<Number, tier_count> heads_{};
  std::array<Number, std::size_t{Gaps::max_count} * per_gap> next_;
  /// Those above it are empty.
  int top_tier_ = tier_count - 1;
};

}  // namespace gridhall::scrabble
