#pragma once

#include "server/core/table/session.hpp"

// What clients are shown of a session.
namespace gridhall {

/// With the clock's, and `private`. The game must be loaded.
Members options_of(const Session& session);

/// The `state` that this player (0 for nobody) may see. The game must be loaded.
Members state_of(const Session& session, PlayerId viewer, Time now,
                 const Json& page = Json::object());

/// The `turn` event for the player to move.
Members prompt_of(const Session& session, Time now);

/// Only of a session that is one.
Json invitation_of(const SessionRecord& record);

/// A line of `list`.
Json summary_of(const SessionRecord& record);

/// An export without its events. The game must be loaded.
Json export_head_of(const Session& session);

/// The whole export. The events' secrets are in it only if the head reveals the seed.
Json export_of(Json head, const std::vector<EventRow>& events);

}  // namespace gridhall
