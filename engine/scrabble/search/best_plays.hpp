#pragma once

#include <vector>

#include "engine/scrabble/cross_checks.hpp"
#include "engine/scrabble/search/shortlist.hpp"

namespace gridhall::scrabble {

/// The plays of the highest equity, in the order of `valued_before`. It gives what
/// `best_of_all_plays` does, but looks only where a bound says that one of them could be.
/// It takes about 80 kB of stack.
std::vector<ValuedPlay> best_plays(const Board& board, const CrossChecks& checks, const Rack& rack,
                                   const Rules& rules, const Valuation& valuation,
                                   Wanted wanted = {});

/// The same, by generating every play.
std::vector<ValuedPlay> best_of_all_plays(const Board& board, const CrossChecks& checks,
                                          const Rack& rack, const Rules& rules,
                                          const Valuation& valuation, Wanted wanted = {});

}  // namespace gridhall::scrabble
