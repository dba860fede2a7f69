#pragma once

#include "engine/scrabble/search/gaps.hpp"

namespace gridhall::scrabble {

/// A place for a word: some gaps in a row, with the board tiles between them and at both ends.
struct Span {
  /// No play here has a higher equity.
  Equity bound;
  /// A byte for each gap, with the rack's tiles that fit it.
  std::uint64_t fitting;
  /// The board tiles in the word.
  AnagramKey through;
  int word_multiplier;
  /// What the board's tiles score, in the word and across it.
  int board_points;
  /// The next span of about the same bound.
  std::int16_t next;
  std::uint8_t line;
  std::uint8_t first_gap;
  std::uint8_t tiles;
  /// The whole word's.
  std::uint8_t length;
};

/// Every span that could hold a play of at least some equity, the most promising first.
class Spans {
 public:
  Spans(const Board& board, const CrossChecks& checks, const Rules& rules, const RackSubsets& rack,
        Equity floor);

  const GapLine& line_of(const Span& span) const { return lines_[span.line]; }

  /// Visits those whose bound reaches `threshold()`, which may rise meanwhile.
  template <typename Threshold, typename Visit>
  void each(Threshold threshold, Visit visit) const {
    for (int tier = tier_count - 1; tier >= tier_of(threshold()); --tier) {
      for (int at = tiers_[tier]; at != none; at = spans_[at].next) {
        if (spans_[at].bound >= threshold()) visit(spans_[at]);
      }
    }
  }

 private:
  static constexpr int max_lines = 2 * max_board_size;
  static constexpr int tier_count = 128;
  static constexpr std::int16_t none = -1;

  /// Tiers of about two and a half points order the spans well enough, and cost no sorting.
  static int tier_of(Equity bound) {
    return static_cast<int>(std::clamp<Equity>((bound >> 8) + 16, 0, tier_count - 1));
  }

  void add_line(int number, const RackSubsets& rack, Equity floor);

  std::array<GapLine, max_lines> lines_;
  std::array<Span, std::size_t{max_lines} * max_board_size * rack_size> spans_;
  std::array<std::int16_t, tier_count> tiers_;
  int count_ = 0;
};

}  // namespace gridhall::scrabble
