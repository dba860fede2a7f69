#include "engine/scrabble/search/span_filler.hpp"

#include <utility>

namespace gridhall::scrabble {

void SpanFiller::fill(Spans& spans) {
  std::array<Span, batch_size> room;
  for (std::span<const Span> batch; !(batch = spans.take(room, shortlist_.threshold())).empty();) {
    fill(batch);
  }
}

// Few subsets pass each test, and no predictor could tell which, so the tests are not branches.
// Each step starts to fetch from memory what the next one reads.
void SpanFiller::fill(std::span<const Span> batch) {
  std::array<Site, batch_size> sites;
  std::size_t site_count = 0;
  for (const Span span : batch) {
    sites[site_count] = site_of(span);
    site_count += sites[site_count].subsets != 0;
  }

  constexpr std::size_t most_of_one_size = 35;
  std::array<Attempt, batch_size * most_of_one_size> attempts;
  std::size_t count = 0;
  for (const Site& site : std::span(sites.data(), site_count)) {
    const Subset* const subsets = subsets_.of_size(site.span.tiles);
    for (SubsetSet rest = site.subsets; rest != 0; rest &= rest - 1) {
      const Attempt attempt{&site, &subsets[std::countr_zero(rest)]};
      attempt.filter().prefetch(attempt.key());
      attempts[count++] = attempt;
    }
  }
  for (const Attempt attempt : std::span(attempts.data(), std::exchange(count, 0))) {
    attempts[count] = attempt;
    count += attempt.filter().may_hold(attempt.key());
  }

  for (const Attempt& attempt : std::span(attempts.data(), count)) {
    attempt.site->table->prefetch(attempt.key());
  }
  for (const Attempt& attempt : std::span(attempts.data(), count)) {
    if (attempt.bound() < shortlist_.threshold()) continue;
    if (attempt.subset->blanks == 0) {
      try_words(attempt, attempt.key());
    } else {
      name_blanks(attempt, attempt.key(), attempt.subset->blanks, 1);
    }
  }
}

inline SpanFiller::Site SpanFiller::site_of(Span span) const {
  const Tally tally = gaps_.tally_of(span);
  SubsetSet subsets = subsets_.group(span.tiles, tally.board_tiles == 0).members() &
                      subsets_.reaching(span.tiles, tally.word_multiplier(),
                                        shortlist_.threshold() - tally.most_added());
  // Going on past the span's end costs less than a loop of unknown length.
  for (int tile = 0; tile < rack_size; ++tile) {
    subsets &= RackSubsets::with_any(span.tiles, gaps_.fitting(span, tile)) |
               -SubsetSet{tile >= span.tiles};
  }
  return {span,
          subsets,
          &index_.of_length(span.tiles + tally.board_tiles),
          tally.most_added(),
          tally.word_multiplier(),
          gaps_.key_of(span)};
}

/// Blanks are named in alphabetical order, so that no word is found twice.
void SpanFiller::name_blanks(const Attempt& attempt, AnagramKey key, int blanks,
                             Tile first_letter) {
  const AnagramTable& table = *attempt.site->table;
  LetterSet letters = table.blank_letters(key, blanks, first_letter, last_letter_);
  if (blanks == 1) {
    for (LetterSet rest = letters; rest != 0;) table.prefetch(key + tile_keys[take_first(rest)]);
  }
  while (letters != 0) {
    const Tile letter = take_first(letters);
    if (blanks == 1) {
      try_words(attempt, key + tile_keys[letter]);
    } else {
      name_blanks(attempt, key + tile_keys[letter], blanks - 1, letter);
    }
  }
}

inline void SpanFiller::try_words(const Attempt& attempt, AnagramKey key) {
  const Site& site = *attempt.site;
  const LetterSet* const allowed = gaps_.letters_of(site.span);
  site.table->each_word(key, [&](const Tile* word) {
    LetterSet suits = 1;
    for (int i = 0; i < site.table->length(); ++i) suits &= allowed[i] >> word[i];
    if (suits == 0) return;
    Play play = gaps_.play_at(site.span);
    play.tiles = Word({word, word + site.table->length()});
    placer_.place(play, *attempt.subset);
  });
}

}  // namespace gridhall::scrabble
