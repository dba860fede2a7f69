#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Sends a session's news to the journal and its audience, and prompts the player to move.
/// `cause` is the connection whose request made the news, or 0.
void publish(Hall& hall, Session& session, ConnectionId cause = 0);

/// Whether more may be queued for a connection now. One that is full misses nothing: its requests
/// wait, and its events come from the store later.
bool has_room(const Hall& hall, const Connection& connection);

}  // namespace gridhall
