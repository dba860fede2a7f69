#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Tells a tournament's organiser, entrants and followers, on every node.
void announce(Hall& hall, const Tournament& tournament, std::string_view name, const Json& fields);

/// Tells those who are connected here.
void take_announcement(Hall& hall, const Json& notice);
/// Tells one connection, if it is among them.
void announce_to(Hall& hall, Connection& connection, const Json& notice);

}  // namespace gridhall
