#pragma once

#include <vector>

#include "engine/scrabble/cross_checks.hpp"
#include "engine/scrabble/endgame/line_play.hpp"

namespace gridhall::scrabble::endgame {

/// A square, as a play along one line meets it. The default is the border.
struct Cell {
  LetterSet allowed = 0;
  /// The value of the tile here, or if there is none, of the tiles in the word across.
  std::int16_t points = 0;
  /// Without the mark of a blank.
  Tile letter = no_tile;
  bool has_word_across = false;
  std::uint8_t letter_premium = 1;
  std::uint8_t word_premium = 1;
};

/// Where a play changed the board. Only plays that meet these squares come or go.
struct Changes {
  /// A bit for each line that has any.
  std::uint64_t lines = 0;
  std::array<Places, line_count> filled{};
  /// Empty squares with a new word across them.
  std::array<Places, line_count> rechecked{};

  bool spoil(const LinePlay& play) const {
    return ((play.reach & filled[play.line]) | (play.placed & rechecked[play.line])) != 0;
  }
};

/// A board and its cross-checks, laid out for making and taking back plays.
class Lines {
 public:
  using Line = std::array<Cell, line_length>;

  Lines(const Board& board, const CrossChecks& checks, const Rules& rules);

  const Line& operator[](int line) const { return cells_[line]; }
  Places filled(int line) const { return filled_[line]; }
  /// The nearest empty places on each side of one.
  int gap_before(int line, int place) const {
    return 31 - std::countl_zero(~filled_[line] & (place_bit(place) - 1));
  }
  int gap_after(int line, int place) const {
    return place + 1 + std::countr_one(filled_[line] >> (place + 1));
  }

  /// A hash of the tiles placed since the start.
  std::uint64_t key() const { return key_; }
  /// What placing a play flips in that hash.
  static std::uint64_t key_of(const LinePlay& play);
  /// The changes that lead from no plays at all to those of the starting board.
  const Changes& start() const { return start_; }

  /// The new cross-checks allow only letters that are `still_held`.
  Changes place(const LinePlay& play, LetterSet still_held);
  /// Takes back the play that was placed last.
  void lift(const LinePlay& play);

 private:
  struct Overwritten {
    Cell* cell;
    Cell was;
  };

  Cell& overwrite(int line, int place);
  void toggle(const LinePlay& play);
  void recheck_ends(int line, int place, LetterSet still_held, Changes& changes);
  LetterSet letters_that_join(int line, int place, LetterSet candidates) const;

  const TileSet& tiles_;
  const Gaddag& graph_;
  int size_;
  std::array<Line, line_count> cells_;
  std::array<Places, line_count> filled_{};
  std::uint64_t key_ = 0;
  Changes start_;
  std::vector<Overwritten> overwritten_;
  /// The size of `overwritten_` before each play.
  std::vector<std::size_t> marks_;
};

}  // namespace gridhall::scrabble::endgame
