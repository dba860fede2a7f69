#include "engine/scrabble/search/best_plays.hpp"

#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/search/span_filler.hpp"

namespace gridhall::scrabble {

std::vector<ValuedPlay> best_plays(const Board& board, const CrossChecks& checks, const Rack& rack,
                                   const Rules& rules, const Valuation& valuation, Wanted wanted) {
  if (wanted.count == 0 || rack.count(blank) > RackSubsets::max_blanks) {
    return best_of_all_plays(board, checks, rack, rules, valuation, wanted);
  }
  const RackSubsets subsets(rack, rules, valuation);
  const Spans spans(board, checks, rules, subsets, wanted.floor);
  Shortlist shortlist(wanted);
  SpanFiller filler(board, checks, rules, subsets, valuation, shortlist);
  spans.each([&] { return shortlist.threshold(); },
             [&](const Span& span) { filler.fill(span, spans.line_of(span)); });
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
