#include "engine/scrabble/search/spans.hpp"

#include <utility>

namespace gridhall::scrabble {

Spans::Spans(const Gaps& gaps, const RackSubsets& subsets, int most_tiles) {
  // Windows overlap, so that each holds the whole of the spans that start in its first part.
  constexpr int stride = 64 - (rack_size - 1);
  for (int first = 0; first < gaps.count(); first += stride) {
    const Gaps::Window window = gaps.window_from(first);
    std::uint64_t open = window.starts & ((std::uint64_t{1} << stride) - 1);
    std::uint64_t anchored = 0;
    for (int tiles = 1; tiles <= most_tiles; ++tiles) {
      open &= window.open >> (tiles - 1);
      anchored |= window.anchors >> (tiles - 1);
      for (std::uint64_t starts = open & anchored; starts != 0; starts &= starts - 1) {
        const Span span{first + std::countr_zero(starts), tiles};
        const Tally tally = gaps.tally_of(span);
        const Equity bound =
            tally.most_added() +
            subsets.group(tiles, tally.board_tiles == 0).bound(tally.word_multiplier());
        const auto number = static_cast<Number>(span.first_gap * per_gap + tiles);
        next_[number] = std::exchange(heads_[tier_of(bound)], number);
      }
    }
  }
}

std::span<const Span> Spans::take(std::span<Span> batch, Equity threshold) {
  std::size_t count = 0;
  for (const int lowest = tier_of(threshold); top_tier_ >= lowest; --top_tier_) {
    for (Number& head = heads_[top_tier_]; head != none; head = next_[head]) {
      if (count == batch.size()) return batch;
      batch[count++] = {head / per_gap, head % per_gap};
    }
  }
  return batch.first(count);
}

}  // namespace gridhall::scrabble
