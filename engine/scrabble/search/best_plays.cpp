#include "engine/scrabble/search/best_plays.hpp"

#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/search/span_filler.hpp"
#include "engine/scrabble/search/spans.hpp"

namespace gridhall::scrabble {

std::vector<ValuedPlay> best_plays(const Board& board, const CrossChecks& checks, const Rack& rack,
                                   const Rules& rules, const Valuation& valuation, Wanted wanted) {
  if (wanted.count == 0 || rack.count(blank) > AnagramTable::max_blanks) {
    return best_of_all_plays(board, checks, rack, rules, valuation, wanted);
  }
  const RackSubsets subsets(rack, rules, valuation);
  const Gaps gaps(board, checks, rack, rules);
  Spans spans(gaps, subsets, rack.size());
  Shortlist shortlist(wanted);
  WordPlacer placer(board, checks, rack, rules, valuation, shortlist);
  SpanFiller filler(gaps, subsets, *rules.lexicon, shortlist, placer);
  filler.fill(spans);
  return std::move(shortlist).best_first();
}

std::vector<ValuedPlay> best_of_all_plays(const Board& board, const CrossChecks& checks,
                                          const Rack& rack, const Rules& rules,
                                          const Valuation& valuation, Wanted wanted) {
  if (wanted.count == 0) return {};
  Shortlist shortlist(wanted);
  generate_plays(board, checks, rack, rules, [&](const Play& play) {
    shortlist.offer({play, valuation.of(play, rack)});
  });
  return std::move(shortlist).best_first();
}

}  // namespace gridhall::scrabble
