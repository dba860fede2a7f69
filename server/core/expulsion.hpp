#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Takes a player out of every tournament and session. Their games under way are forfeited, and
/// are rated only if `rated`.
void expel(Hall& hall, PlayerId player, bool rated);
/// The same for those that this node owns.
void expel_here(Hall& hall, PlayerId player, bool rated);

}  // namespace gridhall
