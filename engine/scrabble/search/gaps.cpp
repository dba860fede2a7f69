#include "engine/scrabble/search/gaps.hpp"

#include "engine/scrabble/search/rack_letters.hpp"

namespace gridhall::scrabble {

/// Makes a pass for each kind of square, since one pass would branch at random on the kinds.
class Gaps::Reader {
 public:
  Reader(Gaps& gaps, const Board& board, const Rack& rack, const Rules& rules)
      : gaps_(gaps), board_(board), rules_(rules), rack_(rack, *rules.tiles) {}

  /// Lists the gaps of the lines in which a play could be.
  template <Direction direction>
  void add_lines() {
    const Layout& layout = *rules_.layout;
    const int size = board_.size();
    const int start = direction == Direction::across ? layout.start().row : layout.start().column;
    const std::uint8_t any_tile = rack_.fitting(all_letters);
    int gap = gaps_.count_;
    for (int number = 0; number < size; ++number) {
      const std::uint32_t filled = board_.filled_in(direction, number);
      const std::uint32_t near = filled | board_.filled_in(direction, number - 1) |
                                 board_.filled_in(direction, number + 1);
      if (near == 0 && number != start) continue;
      const Square first = Square{}.step(crossing(direction), number);
      const int cell = gaps_.cell_of(first, direction);
      const int first_gap = gap;
      for (int place = 0; place < size; ++place) {
        const Premium premium = layout.at(first.step(direction, place));
        gap_at_[cell + place] = static_cast<std::uint16_t>(gap);
        gaps_.letters_[cell + place] = all_letters;
        drafts_[gap] = {.cell = static_cast<std::uint16_t>(cell + place),
                        .letter = premium.letter,
                        .word = premium.word};
        gap += ~filled >> place & 1;
      }
      std::fill_n(&gaps_.fitting_[first_gap], max_board_size, any_tile);
      std::fill_n(&gaps_.fitting_[gap], max_board_size, 0);
      drafts_[gap++] = {.cell = static_cast<std::uint16_t>(cell + size)};
    }
    gaps_.count_ = gap;
  }

  void add_tiles() {
    for (int row = 0; row < board_.size(); ++row) {
      for (auto rest = board_.filled_in(Direction::across, row); rest != 0; rest &= rest - 1) {
        const Square square{row, std::countr_zero(rest)};
        const Tile tile = board_.at(square);
        const auto value = static_cast<std::uint16_t>(rules_.tiles->value(tile));
        for (const Direction direction : both_directions) {
          const int cell = gaps_.cell_of(square, direction);
          gaps_.letters_[cell] = only(letter_of(tile));
          Draft& next = drafts_[gap_at_[cell]];
          next.run_key += tile_keys[letter_of(tile)];
          next.run_points += value;
          ++next.run_length;
        }
      }
    }
    if (board_.empty()) {
      for (const Direction direction : both_directions) {
        gaps_.anchors_[gap_at_[gaps_.cell_of(rules_.layout->start(), direction)]] = 1;
      }
    }
  }

  void add_checks(const CrossChecks& checks) {
    gaps_.fitting_first_ = gaps_.fitting_;
    checks.each([&](Square square, Direction direction, const CrossCheck& check) {
      const int cell = gaps_.cell_of(square, direction);
      const int gap = gap_at_[cell];
      gaps_.letters_[cell] = check.allowed;
      Draft& draft = drafts_[gap];
      draft.cross_points = static_cast<std::uint16_t>(check.points * draft.word);
      draft.cross_weight = static_cast<std::uint8_t>(draft.letter * draft.word);
      const std::uint8_t allowed = rack_.fitting(check.allowed);
      narrow(gap, allowed, allowed);

      const int along = gap_at_[gaps_.cell_of(square, crossing(direction))];
      const std::uint8_t extending = rack_.fitting(check.extending);
      const auto any_if_last = static_cast<std::uint8_t>(-(drafts_[along + 1].run_length == 0));
      narrow(along, extending | any_if_last, extending);
    });
  }

  void add_up() {
    std::uint64_t sum = 0;
    AnagramKey key = gaps_.keys_[0] = 0;
    for (int gap = 0, count = gaps_.count_; gap < count; ++gap) {
      const Draft& draft = drafts_[gap];
      const int top = rack_.top_value(gaps_.fitting_[gap]);
      gaps_.run_cells_[gap] = static_cast<std::uint16_t>(draft.cell - draft.run_length);
      gaps_.keys_[gap + 1] = key += draft.run_key;
      gaps_.tallies_[gap].before_run = sum;
      sum +=
          unit(&Tally::in_word) * draft.run_points + unit(&Tally::board_tiles) * draft.run_length;
      gaps_.tallies_[gap].after_run = sum;
      sum += unit(&Tally::in_word) * (draft.letter - 1) * top +
             unit(&Tally::across) * (draft.cross_points + draft.cross_weight * top) +
             unit(&Tally::word_premiums) * Tally::term_of_premium[draft.word];
    }
  }

 private:
  /// A gap and its run.
  struct alignas(16) Draft {
    AnagramKey run_key;
    std::uint16_t run_points;
    /// What the cross word's other tiles score once a tile is here.
    std::uint16_t cross_points;
    std::uint16_t cell;
    std::uint8_t letter;
    std::uint8_t word;
    /// How many times a tile here counts in the cross word: 0 if there is none.
    std::uint16_t cross_weight;
    std::uint16_t run_length;
  };

  static constexpr std::uint64_t unit(std::uint16_t Tally::*field) {
    Tally tally{};
    tally.*field = 1;
    return std::bit_cast<std::uint64_t>(tally);
  }

  void narrow(int gap, std::uint8_t tiles, std::uint8_t first_tiles) {
    gaps_.fitting_[gap] &= tiles;
    gaps_.fitting_first_[gap] &= first_tiles;
    gaps_.anchors_[gap] = 1;
  }

  Gaps& gaps_;
  const Board& board_;
  const Rules& rules_;
  RackLetters rack_;
  /// For each cell, the first gap that is not before it.
  std::array<std::uint16_t, max_count> gap_at_{};
  std::array<Draft, max_count> drafts_;
};

Gaps::Gaps(const Board& board, const CrossChecks& checks, const Rack& rack, const Rules& rules)
    : size_(board.size()) {
  Reader reader(*this, board, rack, rules);
  reader.add_lines<Direction::across>();
  reader.add_lines<Direction::down>();
  reader.add_tiles();
  reader.add_checks(checks);
  reader.add_up();
}

Gaps::Window Gaps::window_from(int gap) const {
  const auto not_empty = [gap](const MaskByGap& masks) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t bits = 0;
    for (int first = 0; first < 64; first += 8) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, &masks[gap + first], sizeof bytes);
      // Adding 127 sets the top bit of each byte but a zero, and the product gathers those bits.
      constexpr std::uint64_t gather =
          std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
      bits |= ((bytes + 127 * ones) >> 7 & ones) * gather >> 56 << first;
    }
    return bits;
  };
  return {not_empty(fitting_), not_empty(fitting_first_), not_empty(anchors_)};
}

Play Gaps::play_at(Span span) const {
  const int line = first_cell(span) / (size_ + 1);
  const int place = first_cell(span) % (size_ + 1);
  if (line < size_) return {{line, place}, Direction::across};
  return {{place, line - size_}, Direction::down};
}

}  // namespace gridhall::scrabble
