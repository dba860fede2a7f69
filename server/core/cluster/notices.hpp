#pragma once

#include "server/core/hall.hpp"

// What every other node must learn, and so goes through the store and not the bus: JSON objects
// with a `kind`. As with messages, unknown kinds and fields are ignored.
namespace gridhall {

/// Puts a notice in the batch. Does nothing on a server that is alone.
void notify(Hall& hall, const Json& notice);

/// Says that these players have just been seated, before the session's news is published.
/// `arranged` is for a game that they did not ask for by name.
void notify_of_seating(Hall& hall, const Session& session, const std::vector<PlayerId>& players,
                       bool arranged);

/// The notices about seats, which must be taken before their sessions can be adopted.
void take_seating_notices(Hall& hall, const std::vector<Json>& notices);
void take_other_notices(Hall& hall, const std::vector<Json>& notices);

}  // namespace gridhall
