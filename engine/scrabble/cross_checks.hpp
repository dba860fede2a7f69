#pragma once

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

/// What the word across a play's line asks of a tile on one empty square.
struct CrossCheck {
  LetterSet allowed = all_letters;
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

  /// Catches up with a play that was just placed or lifted, visiting only the squares it affects.
  void update(const Play& play, const Board& board, const Rules& rules);

  bool operator==(const CrossChecks& other) const;

 private:
  void refresh(Square square, Direction word_direction, const Board& board, const Rules& rules);
  void refresh_ends(Square square, Direction word_direction, const Board& board,
                    const Rules& rules);

  /// Most squares never have a word across them, and share the first. Every view copies all this,
  /// and on a busy server from memory that the cache has lost.
  std::vector<CrossCheck> checks_{CrossCheck()};
  std::array<SquareMap<std::uint16_t>, 2> places_;
};

}  // namespace gridhall::scrabble
