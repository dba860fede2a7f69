#pragma once

#include "engine/scrabble/search/spans.hpp"
#include "engine/scrabble/search/word_placer.hpp"

namespace gridhall::scrabble {

/// Finds the words that a rack makes in spans, passing over those that cannot get on a shortlist.
class SpanFiller {
 public:
  SpanFiller(const Gaps& gaps, const RackSubsets& subsets, const Lexicon& lexicon,
             const Shortlist& shortlist, WordPlacer& placer)
      : gaps_(gaps),
        subsets_(subsets),
        index_(lexicon.anagram_index()),
        last_letter_(lexicon.alphabet().last_letter()),
        shortlist_(shortlist),
        placer_(placer) {}

  void fill(Spans& spans);

 private:
  /// Spans are taken so many at a time, so that their lookups wait for memory together.
  static constexpr std::size_t batch_size = 16;

  /// A span that some subsets may fill.
  struct Site {
    Span span;
    SubsetSet subsets;
    const AnagramTable* table;
    Equity most_added;
    int word_multiplier;
    /// The board tiles in the word.
    AnagramKey through;
  };

  /// A subset that may spell a word at a site.
  struct Attempt {
    const Site* site;
    const Subset* subset;

    AnagramKey key() const { return subset->key + site->through; }
    const KeyFilter& filter() const { return site->table->filter(subset->blanks); }
    Equity bound() const { return site->most_added + subset->worth(site->word_multiplier); }
  };

  void fill(std::span<const Span> batch);
  Site site_of(Span span) const;
  void name_blanks(const Attempt& attempt, AnagramKey key, int blanks, Tile first_letter);
  void try_words(const Attempt& attempt, AnagramKey key);

  const Gaps& gaps_;
  const RackSubsets& subsets_;
  const AnagramIndex& index_;
  Tile last_letter_;
  const Shortlist& shortlist_;
  WordPlacer& placer_;
};

}  // namespace gridhall::scrabble
