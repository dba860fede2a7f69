#include "engine/scrabble/search/spans.hpp"

namespace gridhall::scrabble {

Spans::Spans(const Board& board, const CrossChecks& checks, const Rules& rules,
             const RackSubsets& rack, Equity floor) {
  tiers_.fill(none);
  int lines = 0;
  for (const Direction direction : both_directions) {
    for (int number = 0; number < board.size(); ++number) {
      if (read_gaps(lines_[lines], number, direction, board, checks, rules, rack)) {
        add_line(lines++, rack, floor);
      }
    }
  }
}

void Spans::add_line(int number, const RackSubsets& rack, Equity floor) {
  const GapLine& line = lines_[number];
  // A span starts where open gaps lead to an anchor within a rack's length.
  std::uint32_t starts = line.anchors & line.open;
  for (int tiles = 1; tiles < rack.rack_tiles(); ++tiles) starts |= starts >> 1 & line.open;
  int count = count_;
  for (; starts != 0; starts &= starts - 1) {
    const int first = std::countr_zero(starts);
    const Gap* const gaps = &line.gaps[first];
    const int fewest = std::countr_zero(line.anchors >> first) + 1;
    const int most = std::min(std::countr_one(line.open >> first), rack.rack_tiles());
    RackMask allowed = gaps[0].before.followers;
    if ((gaps[0].fitting & allowed) == 0) continue;

    AnagramKey through = gaps[0].before.key;
    int through_tiles = gaps[0].before.length;
    int main_points = gaps[0].before.points;
    int cross_points = 0;
    int multiplier = 1;
    // The most that the new tiles can add beyond their plain value in the main word.
    int main_extra = 0;
    int cross_extra = 0;
    std::uint64_t fitting = 0;
    for (int tiles = 1; tiles <= most; ++tiles, allowed = rack_masks - 1) {
      const Gap& gap = gaps[tiles - 1];
      const Run& after = gaps[tiles].before;
      allowed &= gap.fitting;
      fitting = fitting << 8 | allowed;
      through += after.key;
      through_tiles += after.length;
      main_points += after.points;
      cross_points += gap.cross_points;
      multiplier *= gap.word_multiplier;
      main_extra += (gap.letter_multiplier - 1) * rack.top_value(allowed);
      cross_extra += gap.cross_weight * rack.top_value(allowed);
      if (tiles < fewest) continue;

      const SubsetGroup& group =
          through_tiles == 0 ? rack.words_of_size(tiles) : rack.of_size(tiles);
      const int board_points = main_points * multiplier + cross_points;
      const Equity bound = (board_points + main_extra * multiplier + cross_extra) * one_point +
                           group.bound(multiplier);
      if (bound < floor) continue;
      std::int16_t& head = tiers_[tier_of(bound)];
      spans_[count] = {bound,
                       fitting,
                       through,
                       multiplier,
                       board_points,
                       head,
                       static_cast<std::uint8_t>(number),
                       static_cast<std::uint8_t>(first),
                       static_cast<std::uint8_t>(tiles),
                       static_cast<std::uint8_t>(tiles + through_tiles)};
      head = static_cast<std::int16_t>(count++);
    }
  }
  count_ = count;
}

}  // namespace gridhall::scrabble
