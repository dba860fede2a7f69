#pragma once

#include "engine/scrabble/search/shortlist.hpp"
#include "engine/scrabble/search/spans.hpp"

namespace gridhall::scrabble {

/// Offers the plays of a span to a shortlist, passing over those that cannot get in.
class SpanFiller {
 public:
  SpanFiller(const Board& board, const CrossChecks& checks, const Rules& rules,
             const RackSubsets& rack, const Valuation& valuation, Shortlist& shortlist)
      : board_(board),
        checks_(checks),
        tiles_(*rules.tiles),
        index_(rules.lexicon->anagram_index()),
        bingo_bonus_(rules.bingo_bonus),
        rack_(rack),
        valuation_(valuation),
        shortlist_(shortlist) {}

  void fill(const Span& span, const GapLine& line);

 private:
  /// The letters that the subset's blanks stand for, in order; `no_tile` once placed.
  using BlankLetters = std::array<Tile, RackSubsets::max_blanks>;

  RackMask fitting(int gap) const { return span_->fitting >> 8 * (span_->tiles - 1 - gap) & 0xFF; }
  int weight(int gap) const {
    return gaps_[gap].letter_multiplier * span_->word_multiplier + gaps_[gap].cross_weight;
  }
  Square square_of(int gap) const { return {gaps_[gap].row, gaps_[gap].column}; }

  Equity bound_of(const Subset& subset) const;
  void name_blanks(AnagramKey key);
  void try_words(AnagramKey key, BlankLetters blanks);
  bool suits_board(const Tile* word);
  void assign_tiles(int gap, RackMask letters_left, BlankLetters blanks, int score);
  void offer(int score);

  const Board& board_;
  const CrossChecks& checks_;
  const TileSet& tiles_;
  const AnagramIndex& index_;
  int bingo_bonus_;
  const RackSubsets& rack_;
  const Valuation& valuation_;
  Shortlist& shortlist_;

  const Span* span_ = nullptr;
  const AnagramTable* table_ = nullptr;
  const Gap* gaps_ = nullptr;
  Direction direction_ = Direction::across;
  const Subset* subset_ = nullptr;
  /// What goes on each gap.
  std::array<Tile, rack_size> placed_{};
};

}  // namespace gridhall::scrabble
