#pragma once

#include "engine/scrabble/cross_checks.hpp"
#include "engine/scrabble/search/valuation.hpp"

namespace gridhall::scrabble {

/// A place for a word: some gaps in a row, with the board tiles between them and at both ends.
struct Span {
  int first_gap;
  /// How many gaps it has.
  int tiles;
};

/// What some squares add up to, where each gap counts with the most valuable tile that fits it.
struct Tally {
  /// The board tiles' points, and what letter premiums add.
  std::uint16_t in_word;
  /// The cross words' scores.
  std::uint16_t across;
  /// The word premiums as a sum: 1 for each factor of two, and `three` for each factor of three.
  std::uint16_t word_premiums;
  std::uint16_t board_tiles;

  static constexpr int three = 2 * rack_size + 1;
  static constexpr std::array<std::uint16_t, 5> term_of_premium{0, 0, 1, three, 2};
  static constexpr auto multipliers = [] {
    std::array<int, three * rack_size + 1> all{1};
    for (std::size_t sum = 1; sum < all.size(); ++sum) {
      all[sum] = sum < three ? 2 * all[sum - 1] : 3 * all[sum - three];
    }
    return all;
  }();

  int word_multiplier() const { return multipliers[word_premiums]; }
  /// The most that a play scores besides its own tiles' plain points in the multiplied word.
  Equity most_added() const { return one_point * (in_word * word_multiplier() + across); }
};

/// The empty squares of the rows and columns, as one rack sees them. The lines are laid end to end,
/// each between gaps on which nothing fits, and running sums give any span's in one subtraction.
class Gaps {
 public:
  static constexpr int max_count = 2 * max_board_size * (max_board_size + 1);

  /// What holds for 64 gaps in a row, as a bit for each.
  struct Window {
    /// Some tile fits.
    std::uint64_t open;
    /// Some tile fits as a play's first.
    std::uint64_t starts;
    /// A tile would touch the board's, or cover the start square.
    std::uint64_t anchors;
  };

  Gaps(const Board& board, const CrossChecks& checks, const Rack& rack, const Rules& rules);

  int count() const { return count_; }
  Window window_from(int gap) const;

  Tally tally_of(Span span) const {
    return std::bit_cast<Tally>(tallies_[span.first_gap + span.tiles].after_run -
                                tallies_[span.first_gap].before_run);
  }
  /// Of the board tiles in the word.
  AnagramKey key_of(Span span) const {
    return keys_[span.first_gap + span.tiles + 1] - keys_[span.first_gap];
  }

  /// The rack's tiles that fit one of the next `rack_size` gaps, as the play's tile of that number.
  RackMask fitting(Span span, int tile) const {
    return (tile == 0 ? fitting_first_ : fitting_)[span.first_gap + tile];
  }
  /// For each square of the span, the letters that can be there.
  const LetterSet* letters_of(Span span) const { return &letters_[first_cell(span)]; }
  /// A play that starts where the span does, and has no tiles yet.
  Play play_at(Span span) const;

 private:
  class Reader;

  /// A gap's run is the board tiles just before it, if any.
  struct RunningTally {
    /// All four fields in one number. What one carries into the next cancels in a subtraction.
    std::uint64_t before_run;
    std::uint64_t after_run;
  };

  /// With room for a window from the last gap.
  using MaskByGap = std::array<std::uint8_t, max_count + 64>;

  /// Cells number the squares by rows and again by columns, with one more at the end of each line.
  int cell_of(Square square, Direction direction) const {
    return direction == Direction::across ? square.row * (size_ + 1) + square.column
                                          : (size_ + square.column) * (size_ + 1) + square.row;
  }
  int first_cell(Span span) const { return run_cells_[span.first_gap]; }

  int size_;
  int count_ = 0;
  std::array<LetterSet, max_count> letters_;
  /// Where each gap's run starts.
  std::array<std::uint16_t, max_count> run_cells_;
  std::array<RunningTally, max_count> tallies_;
  /// Of all the runs before each gap's.
  std::array<AnagramKey, max_count + 1> keys_;
  MaskByGap fitting_{};
  MaskByGap fitting_first_{};
  MaskByGap anchors_{};
};

}  // namespace gridhall::scrabble
