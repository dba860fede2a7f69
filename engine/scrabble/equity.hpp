#pragma once

#include <vector>

#include "engine/budget.hpp"
#include "engine/scrabble/search/shortlist.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// The tiles in the bag and on the other racks, together.
TileCounts unseen_tiles(const View& view);

/// Two players and an empty bag, so that the unseen tiles are the `other_rack`.
inline bool is_open_endgame(const View& view) {
  return view.bag_size == 0 && view.opponents.size() == 1;
}
Rack other_rack(const View& view);

/// What each leave is worth with the bag empty, and going out if it has no tiles.
ByRackMask<Equity> endgame_values(const Rack& rack, const TileCounts& unseen, std::size_t opponents,
                                  const Rules& rules);

/// What a play is worth besides its score: the leave and its likely draw while the bag has tiles,
/// and then the racks that the end of the game will count. An opening also pays for the premiums
/// that it opens. The result refers to the view's rules.
Valuation equity_valuation(const View& view);

struct ValuedMove {
  Move move;
  Equity equity = 0;

  bool operator==(const ValuedMove&) const = default;
};

/// About what one `best_moves` costs with this rack.
Work work_for_best_move(const Rack& rack);

/// Up to `count` plays and exchanges, best first, or a pass if there is neither. A play goes
/// before an exchange of the same equity. It ignores a play that could be challenged. None is
/// further than `margin` behind the best.
std::vector<ValuedMove> best_moves(const View& view, std::size_t count = 1,
                                   Equity margin = any_margin);

}  // namespace gridhall::scrabble
