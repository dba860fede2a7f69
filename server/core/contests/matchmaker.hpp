#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Starts a game for each group of seeks that now suit each other. Called on each wake.
void match_seeks(Hall& hall);

/// Has that happen shortly. A moment's wait lets one pass serve a crowd that arrives together.
void match_seeks_soon(Hall& hall);

// The steps of a match.

/// This node's seeks that can be paired now.
std::vector<Seeker> ready_seekers(Hall& hall);
bool still_seeks(Hall& hall, const Seeker& seeker);
/// Null if a limit is reached, and they must wait until some game ends. The caller publishes it.
Session* start_match(Hall& hall, const Table& table);
Json match_event(const SessionRecord& record, PlayerId player);
void tell_of_match(Hall& hall, Connection& connection, std::int64_t seek_id, const Json& event);

}  // namespace gridhall
