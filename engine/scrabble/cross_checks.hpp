#pragma once

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

/// What the word across a play's line asks of a tile on one empty square.
struct CrossCheck {
  LetterSet allowed = all_letters;
  /// The letters with which that word could be part of a longer one or, if no tile follows the
  /// square, the start of one. It is what a play along that word needs to know.
  LetterSet extending = all_letters;
  /// The value of that word's other tiles.
  int points = 0;
  bool has_word = false;

  bool operator==(const CrossCheck&) const = default;
};

/// The cross-checks of a whole board. The rules must have a lexicon.
class CrossChecks {
 public:
  /// Those of an empty board.
  CrossChecks() = default;
  CrossChecks(const Board& board, const Rules& rules);

  /// For a play in this direction. Valid until the next `update`.
  const CrossCheck& at(Square square, Direction direction) const {
    return checks_[places_[static_cast<int>(direction)][square]];
  }

  /// Calls `visit` with the square, the play's direction and the check, for all that have a word.
  template <typename Visit>
  void each(Visit visit) const {
    for (const Entry& entry : std::span(checks_).subspan(1)) {
      visit(entry.square(), entry.direction, entry);
    }
  }

  /// Catches up with a play that was just placed or lifted, visiting only the squares it affects.
  void update(const Play& play, const Board& board, const Rules& rules);

  bool operator==(const CrossChecks& other) const;

 private:
  struct Entry : CrossCheck {
    std::uint8_t row = 0;
    std::uint8_t column = 0;
    Direction direction = Direction::across;

    Square square() const { return {row, column}; }
  };

  std::uint16_t& place_of(Square square, Direction direction) {
    return places_[static_cast<int>(direction)][square];
  }
  void refresh(Square square, Direction word_direction, const Board& board, const Rules& rules);
  void refresh_ends(Square square, Direction word_direction, const Board& board,
                    const Rules& rules);

  /// Most squares have no word across them, and share the first. Every view copies all this,
  /// and on a busy server from memory that the cache has lost.
  std::vector<Entry> checks_{Entry()};
  std::array<SquareMap<std::uint16_t>, 2> places_;
};

}  // namespace gridhall::scrabble
