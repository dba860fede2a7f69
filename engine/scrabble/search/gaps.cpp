#include "engine/scrabble/search/gaps.hpp"

namespace gridhall::scrabble {
namespace {

/// A bit for each empty square of the line on which a tile would join the game.
std::uint32_t anchor_squares(int number, Direction direction, const Board& board, Square start) {
  if (board.empty()) {
    const auto [line, place] = direction == Direction::across ? std::pair(start.row, start.column)
                                                              : std::pair(start.column, start.row);
    return line == number ? 1U << place : 0;
  }
  const std::uint32_t filled = board.filled_in(direction, number);
  return ~filled & (filled << 1 | filled >> 1 | board.filled_in(direction, number - 1) |
                    board.filled_in(direction, number + 1));
}

Gap gap_at(Square square, Premium premium, std::uint8_t any_tile) {
  return {.before = {.followers = any_tile},
          .letter_multiplier = premium.letter,
          .word_multiplier = premium.word,
          .fitting = any_tile,
          .row = static_cast<std::uint8_t>(square.row),
          .column = static_cast<std::uint8_t>(square.column)};
}

void add_cross_word(Gap& gap, const CrossCheck& check, const RackSubsets& rack) {
  gap.cross_points = static_cast<std::int16_t>(check.points * gap.word_multiplier);
  gap.cross_weight = static_cast<std::uint8_t>(gap.letter_multiplier * gap.word_multiplier);
  gap.fitting = static_cast<std::uint8_t>(rack.fitting(check.allowed));
}

/// Describes the tiles that end on this square, and returns the rack's that can come before them.
RackMask read_run(Run& run, Square last, Direction direction, const Board& board,
                  const Rules& rules, const RackSubsets& rack) {
  const Gaddag& graph = rules.lexicon->graph();
  Gaddag::Node node = graph.backward_root();
  for (Square at = last; board.filled(at); at = at.step(direction, -1)) {
    const Tile tile = board.at(at);
    run.key += tile_keys[letter_of(tile)];
    run.points = static_cast<std::int16_t>(run.points + rules.tiles->value(tile));
    ++run.length;
    node = graph.next(node, letter_of(tile));
  }
  run.followers = static_cast<std::uint8_t>(rack.fitting(graph.letters(graph.turn(node))));
  return rack.fitting(graph.letters(node));
}

}  // namespace

// A pass for each kind of square, since one pass would branch at random on the kinds.
bool read_gaps(GapLine& line, int number, Direction direction, const Board& board,
               const CrossChecks& checks, const Rules& rules, const RackSubsets& rack) {
  const Layout& layout = *rules.layout;
  const std::uint32_t anchors = anchor_squares(number, direction, board, layout.start());
  if (anchors == 0) return false;
  const std::uint32_t filled = board.filled_in(direction, number);
  const Square first = Square{}.step(crossing(direction), number);
  const int size = board.size();
  const auto any_tile = static_cast<std::uint8_t>(rack.fitting(all_letters));

  // For each square, the first gap that is not before it.
  std::array<std::uint8_t, max_board_size + 1> gap_from;
  std::uint32_t anchor_gaps = 0;
  std::uint32_t count = 0;
  for (int place = 0; place < size; ++place) {
    const Square square = first.step(direction, place);
    gap_from[place] = static_cast<std::uint8_t>(count);
    line.gaps[count] = gap_at(square, layout.at(square), any_tile);
    anchor_gaps |= (anchors >> place & 1) << count;
    count += ~filled >> place & 1;
  }
  line.gaps[count] = {};

  std::uint32_t open = (1U << count) - 1;
  const auto close_if_stuck = [&](int gap) {
    open &= ~(static_cast<std::uint32_t>(line.gaps[gap].fitting == 0) << gap);
  };
  const std::uint32_t beside =
      board.filled_in(direction, number - 1) | board.filled_in(direction, number + 1);
  for (std::uint32_t crossed = beside & ~filled; crossed != 0; crossed &= crossed - 1) {
    const int place = std::countr_zero(crossed);
    add_cross_word(line.gaps[gap_from[place]], checks.at(first.step(direction, place), direction),
                   rack);
    close_if_stuck(gap_from[place]);
  }
  for (std::uint32_t ends = filled & ~(filled >> 1); ends != 0; ends &= ends - 1) {
    const int place = std::countr_zero(ends);
    const int gap = gap_from[place];
    const RackMask leaders = read_run(line.gaps[gap].before, first.step(direction, place),
                                      direction, board, rules, rack);
    if (gap == 0) continue;
    line.gaps[gap - 1].fitting &= static_cast<std::uint8_t>(leaders);
    close_if_stuck(gap - 1);
  }
  line.anchors = anchor_gaps;
  line.open = open;
  line.direction = direction;
  return (anchor_gaps & open) != 0;
}

}  // namespace gridhall::scrabble
