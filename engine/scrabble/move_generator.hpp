#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "engine/scrabble/cross_checks.hpp"

namespace gridhall::scrabble {

using PlayVisitor = std::function<void(const Play&)>;

/// Visits every legal play once, scored, and allocates nothing. A blank and the letter that it
/// stands for make different plays; one tile that makes two words is a play across.
void generate_plays(const Board& board, const CrossChecks& checks, const Rack& rack,
                    const Rules& rules, const PlayVisitor& visit);

struct RankedPlays {
  /// In the order of `ranks_before`.
  std::vector<Play> plays;
  /// How many are legal.
  std::size_t total = 0;
};

/// The `top` best plays. It holds at most twice that many at a time.
RankedPlays rank_plays(const Board& board, const Rack& rack, const Rules& rules,
                       std::size_t top = std::numeric_limits<std::size_t>::max());

}  // namespace gridhall::scrabble
