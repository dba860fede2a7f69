#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Starts on one line of a connection that has no request in progress.
void dispatch(Hall& hall, Connection& connection, const Line& line);

}  // namespace gridhall
