#pragma once

#include "server/core/call.hpp"

namespace gridhall {

/// Has a request handled by whichever node owns its session or tournament.
void route(Call& call, void (*handle_here)(Call&));

/// An analysis reports to its connection as it goes, so it works from a copy of the session.
inline bool stays_on_gateway(const Call& call) {
  return call.envelope.request.command == "analyze";
}

}  // namespace gridhall
