#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Sends a connection the next part of what it is owed: stored events of sessions that it is
/// behind on, then `turn` prompts. It does one step at a time and only while there is room, so
/// the reader sets the pace.
void catch_up(Hall& hall, Connection& connection);

}  // namespace gridhall
