#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

class Call;

/// Sends a session's news to the journal and its audience, and prompts the player to move.
/// `cause` is the request that made the news, if any.
void publish(Hall& hall, Session& session, const Call* cause = nullptr);

/// Whether a connection can be sent a session's latest news now.
bool can_keep_up(const Hall& hall, const Connection& connection, const std::string& session,
                 bool is_cause);
/// Leaves a connection to get the events after `seq` from the store.
void fall_behind(Hall& hall, Connection& connection, const std::string& session, std::int64_t seq,
                 bool prompted);

/// Whether more may be queued for a connection now. One that is full misses nothing: its requests
/// wait, and its events come from the store later.
bool has_room(const Hall& hall, const Connection& connection);

}  // namespace gridhall
