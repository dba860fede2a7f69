#pragma once

#include <functional>
#include "server/core/cluster/retry.hpp"
#include "server/core/connection.hpp"

namespace gridhall {

struct Hall;

/// A request that this node, its gateway, passes on to the owner of a session or a tournament.
struct Errand {
  std::weak_ptr<Call> call;
  std::int64_t number = 0;
  /// The session's or the tournament's id.
  std::string about;
  bool about_a_session = false;
  /// For when no other node owns it after all.
  std::function<void(Call&)> handle_here;

  /// The node that may have carried it out, or may yet; 0 if none.
  Fence sent_to = 0;
  /// Set earlier than `sent_to`, as soon as it waits to be sent.
  bool may_be_answered = false;
  Retry retry;
  Time give_up;
  /// Events past this `seq` may be the request's own, which must not overtake its reply.
  std::int64_t last_safe_seq = std::numeric_limits<std::int64_t>::max();
  /// The same goes for these notices of the tournament's.
  std::vector<Json> announcements;
};

/// Whether this node has the session or the tournament in memory.
bool is_here(Hall& hall, const std::string& id);

/// Has the call answered by whoever owns `about`, exactly once. If that cannot be known, the
/// connection is closed.
void send_errand(Call& call, const std::string& about, std::function<void(Call&)> handle_here);
/// Asks the store about the errands whose answers are late.
void pursue_errands(Hall& hall);
/// After a failed commit, which leaves no way to learn what became of them.
void abandon_errands(Hall& hall);

void hear_answer(Hall& hall, const Json& answer);
void hear_not_mine(Hall& hall, const Json& message);
void hear_working(Hall& hall, const Json& message);

}  // namespace gridhall
