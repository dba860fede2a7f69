#include <algorithm>

#include "engine/text.hpp"
#include "tests/server/simulation/audit.hpp"

namespace gridhall::simulation {
namespace {

/// Returns whether the game was called off.
bool audit_call_off(const std::string& id, const StoredSessions::mapped_type& session) {
  const Json& ended = session.events.back();
  if (!ended.contains("called_off")) return false;
  insist(ended.at("winners").empty() && !session.record.contains("pool") &&
             !session.record.contains("tournament"),
         "{} was called off, but counts", id);
  std::set<Seat> agreed;
  std::set<Seat> gone;
  for (const Json& event : session.events) {
    const std::string& name = text_at(event, "event");
    if (name == "call_off_offered") agreed.insert(int_at(event, "seat"));
    if (name == "call_off_ended") agreed.clear();
    if (name == "resigned" && event.at("reason") != "cancelled") gone.insert(int_at(event, "seat"));
  }
  for (Seat seat = 0; const Json& holder : session.record.at("seats")) {
    insist(holder.at(0) == 0 || agreed.contains(seat) || gone.contains(seat),
           "{} was called off without seat {}", id, seat);
    ++seat;
  }
  return true;
}

}  // namespace

void audit_agreements(const StoredSessions& sessions, const Ledger& ledger, Totals& totals) {
  for (const auto& [id, session] : sessions) {
    const Told& told = ledger.told_of(id);
    const bool started = session.record.at("turn") != 0;
    insist(!told.turned_down || !started, "{} was turned down, and played", id);
    insist(!told.accepted || started || session.record.at("seats").size() > 2,
           "{} was accepted, and not played", id);
    totals.games_from_invitations += told.invited && started ? 1 : 0;
    totals.games_called_off += audit_call_off(id, session) ? 1 : 0;
  }
}

void audit_online(world::World& world, const std::deque<Player>& players) {
  std::set<std::string> visible;
  for (const Player& player : players) {
    const std::optional<PlayerRow> row = world.store.sound().player(sha256_hex(player.token()));
    if (row && !player.is_hidden()) visible.insert(row->name);
  }
  for (int node = 0; node < world.size(); ++node) {
    const auto pipe = world.node(node).connect();
    world.send(*pipe, "{\"cmd\":\"online\"}\n");
    world.pass(Duration(100));
    const Json reply = Json::parse(split(pipe->arrived, "\n").back());
    std::set<std::string> listed;
    for (const Json& entry : reply.at("players")) listed.insert(text_at(entry, "name"));
    insist(listed == visible, "node {} lists {} as online, and not {}", node,
           fmt::join(listed, " "), fmt::join(visible, " "));
    world.hang_up(*pipe);
  }
}

}  // namespace gridhall::simulation
