#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Starts a game for each group of seeks that now suit each other. Called on each wake.
void match_seeks(Hall& hall);

/// Has that happen shortly. A moment's wait lets one pass serve a crowd that arrives together.
void match_seeks_soon(Hall& hall);

}  // namespace gridhall
