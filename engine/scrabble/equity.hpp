#pragma once

#include <vector>

#include "engine/budget.hpp"
#include "engine/scrabble/search/valuation.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// The tiles in the bag and on the other racks, together.
TileCounts unseen_tiles(const View& view);

/// What a play is worth besides its score: the leave and its likely draw while the bag has tiles,
/// and then the racks that the end of the game will count. An opening also pays for the premiums
/// that it opens. The result refers to the view's rules.
Valuation equity_valuation(const View& view);

struct ValuedMove {
  Move move;
  Equity equity = 0;

  bool operator==(const ValuedMove&) const = default;
};

/// About what one `best_moves` costs.
inline constexpr Work work_for_best_move = 35;

/// Up to `count` plays and exchanges, best first, or a pass if there is neither. A play goes
/// before an exchange of the same equity. It ignores a play that could be challenged.
std::vector<ValuedMove> best_moves(const View& view, std::size_t count = 1);

}  // namespace gridhall::scrabble
