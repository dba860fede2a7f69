#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Welcomes a new connection, or turns it away if there are too many.
void greet(Hall& hall, Connection& connection);

/// Does whatever a connection can do now: its next requests, what it is owed, more reading, or
/// closing. Safe to call at any time between inputs.
void serve(Hall& hall, Connection& connection);

/// Drops the connections that have left their output unread for too long.
void drop_stalled(Hall& hall);

}  // namespace gridhall
