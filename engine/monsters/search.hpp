#pragma once

#include <span>

#include "engine/budget.hpp"
#include "engine/monsters/game.hpp"

namespace gridhall::monsters {

/// The best move by a Monte Carlo tree search in which each seat plays for itself. On a large
/// grid it looks only at fights and around the `openings`, which are free spots.
Action search_for_move(const View& view, std::span<const Spot> openings, Random& random,
                       Budget budget);

}  // namespace gridhall::monsters
