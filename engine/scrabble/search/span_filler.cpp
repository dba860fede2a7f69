#include "engine/scrabble/search/span_filler.hpp"

#include <utility>

namespace gridhall::scrabble {

void SpanFiller::fill(const Span& span, const GapLine& line) {
  span_ = &span;
  table_ = &index_.of_length(span.length);
  gaps_ = &line.gaps[span.first_gap];
  direction_ = line.direction;
  // One tile that makes two words counts as a play across.
  if (span.tiles == 1 && direction_ == Direction::down && gaps_[0].cross_weight != 0) return;

  const SubsetGroup& group =
      span.length == span.tiles ? rack_.words_of_size(span.tiles) : rack_.of_size(span.tiles);
  const Equity needed = shortlist_.threshold() - span.bound + group.bound(span.word_multiplier);
  const Equity per_point = span.word_multiplier * one_point;
  // Adding 127 to a gap's byte sets its top bit if any of the subset's tiles fits there.
  const std::uint64_t ones = 0x0101010101010101 >> 8 * (8 - span.tiles);

  // Few subsets pass, and no branch predictor could tell which, so these loops have no branch.
  std::array<const Subset*, SubsetGroup::max_size + 1> hopeful;
  std::size_t count = 0;
  for (const Subset& subset : group) {
    const std::uint64_t filled = ((subset.mask * ones & span.fitting) + 127 * ones) >> 7 & ones;
    hopeful[count] = &subset;
    count += static_cast<std::size_t>(filled == ones) &
             static_cast<std::size_t>(subset.bonus + subset.points * per_point >= needed);
  }
  for (const Subset* subset : std::span(hopeful.data(), std::exchange(count, 0))) {
    hopeful[count] = subset;
    count += static_cast<std::size_t>(may_spell(*table_, *subset, span.through));
  }
  for (const Subset* subset : std::span(hopeful.data(), count)) {
    if (bound_of(*subset) < shortlist_.threshold()) continue;
    subset_ = subset;
    name_blanks(subset->key + span.through);
  }
}

Equity SpanFiller::bound_of(const Subset& subset) const {
  int score = span_->board_points + subset.points * span_->word_multiplier;
  for (int gap = 0; gap < span_->tiles; ++gap) {
    score += (weight(gap) - span_->word_multiplier) * rack_.top_value(fitting(gap) & subset.mask);
  }
  return score * one_point + subset.bonus;
}

void SpanFiller::name_blanks(AnagramKey key) {
  const Tile last = tiles_.alphabet().last_letter();
  const auto name_last_blank = [&](AnagramKey unnamed, Tile other) {
    LetterSet letters = table_->blank_letters(unnamed, std::max<Tile>(other, 1), last, false);
    while (letters != 0) {
      const Tile letter = take_first(letters);
      try_words(with_blank_named(unnamed, letter), {letter, other});
    }
  };
  if (subset_->blanks == 0) return try_words(key, {});
  if (subset_->blanks == 1) return name_last_blank(key, no_tile);
  for (LetterSet letters = table_->blank_letters(key, 1, last, true); letters != 0;) {
    const Tile letter = take_first(letters);
    name_last_blank(with_blank_named(key, letter), letter);
  }
}

void SpanFiller::try_words(AnagramKey key, BlankLetters blanks) {
  table_->each_word(key, [&](const Tile* word) {
    if (suits_board(word)) assign_tiles(0, subset_->mask, blanks, span_->board_points);
  });
}

/// Also notes the letters that fall on the gaps.
bool SpanFiller::suits_board(const Tile* word) {
  for (int gap = 0, at = 0; gap < span_->tiles; ++gap) {
    at += gaps_[gap].before.length;
    placed_[gap] = word[at++];
    const RackMask makers = rack_.places_of(placed_[gap]) | rack_.places_of(blank);
    if ((makers & subset_->mask & fitting(gap)) == 0) return false;
  }
  Square square = square_of(0).step(direction_, -gaps_[0].before.length);
  for (int i = 0; i < span_->length; ++i, square = square.step(direction_)) {
    const Tile there = board_.at(square);
    const LetterSet allowed =
        there != no_tile ? only(letter_of(there)) : checks_.at(square, direction_).allowed;
    if ((allowed & only(word[i])) == 0) return false;
  }
  return true;
}

/// Tries each way to make the noted letters from the subset. A word that only shared the key has
/// none, so the index's mistakes end here.
void SpanFiller::assign_tiles(int gap, RackMask letters_left, BlankLetters blanks, int score) {
  if (gap == span_->tiles) return offer(score);
  const Tile letter = placed_[gap];
  if (const RackMask held = letters_left & rack_.places_of(letter); held != 0) {
    assign_tiles(gap + 1, letters_left ^ (held & -held), blanks,
                 score + weight(gap) * tiles_.value(letter));
  }
  if (const auto named = std::ranges::find(blanks, letter); named != blanks.end()) {
    *named = no_tile;
    placed_[gap] = as_blank(letter);
    assign_tiles(gap + 1, letters_left, blanks, score + weight(gap) * tiles_.value(blank));
    placed_[gap] = letter;
  }
}

void SpanFiller::offer(int score) {
  const Equity equity = score * one_point + subset_->bonus;
  if (equity < shortlist_.threshold()) return;
  Play play{square_of(0).step(direction_, -gaps_[0].before.length), direction_};
  play.score = score + (span_->tiles == rack_size ? bingo_bonus_ : 0);
  for (int i = 0, gap = 0; i < span_->length; ++i) {
    play.tiles.push_back(board_.filled(play.square(i)) ? no_tile : placed_[gap++]);
  }
  shortlist_.offer({play, equity - (valuation_.penalty ? valuation_.penalty(play) : 0)});
}

}  // namespace gridhall::scrabble
