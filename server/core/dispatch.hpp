#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Starts on one line of a connection that has no request in progress.
void dispatch(Hall& hall, Connection& connection, const Line& line);

/// Starts on a request that another node has admitted and passed on.
void dispatch_for(Hall& hall, StandIn& stand_in, const std::string& request, bool typed);

}  // namespace gridhall
