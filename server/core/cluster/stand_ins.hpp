#pragma once

#include "server/core/connection.hpp"

namespace gridhall {

struct Hall;

/// On an owner, a client of another node, with its latest errand.
struct StandIn {
  NodeId gateway = 0;
  ConnectionId client = 0;
  std::int64_t number = 0;
  std::string about;
  /// Where its gateway listens, and the secret that seals its stored answers.
  Fence fence = 0;
  std::string secret;
  /// Its id is 0, and it is in no audience.
  Connection connection;
  /// Kept if the request could change something, which must not happen twice.
  std::string answer;
  Time last_heard;
};

void hear_errand(Hall& hall, const Json& errand);
/// Sends the call's reply to its gateway. That of a change is also stored, with the change.
void answer_errand(Call& call, bool ok);
void forget_idle_stand_ins(Hall& hall);

}  // namespace gridhall
