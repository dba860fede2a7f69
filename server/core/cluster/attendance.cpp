#include "server/core/cluster/attendance.hpp"

#include "server/core/deadlines.hpp"

namespace gridhall {
namespace {

/// Empty if the player has no connection here.
std::string attendance_entry(Hall& hall, PlayerId player) {
  const Connections::Group& group = hall.connections.of(player);
  if (group.empty()) return "";
  std::set<std::string> addresses;
  for (const ConnectionId id : group) addresses.insert(hall.connections[id].address);
  const PlayerRow& row = hall.connections[*group.begin()].presence.player;
  return to_line(Json::array({row.name, row.registered, addresses}));
}

}  // namespace

bool Attendance::is_elsewhere(PlayerId player) const {
  return std::ranges::any_of(elsewhere,
                             [&](const auto& node) { return node.second.contains(player); });
}

std::map<PlayerId, Attendee> attendees(Hall& hall) {
  std::map<PlayerId, Attendee> everyone;
  const auto add = [&](PlayerId id, std::string name, bool registered) -> Attendee& {
    return everyone.try_emplace(id, Attendee{std::move(name), registered}).first->second;
  };
  for (const auto& [id, connection] : hall.connections) {
    const PlayerRow& player = connection.presence.player;
    if (player.id != 0)
      add(player.id, player.name, player.registered).addresses.insert(connection.address);
  }
  if (!hall.cluster) return everyone;
  for (const auto& [fence, players] : hall.cluster->attendance.elsewhere) {
    for (const auto& [id, text] : players) {
      const Json entry = Json::parse(text);
      add(id, entry.at(0), entry.at(1)).addresses.merge(entry.at(2).get<std::set<std::string>>());
    }
  }
  return everyone;
}

bool is_connected_elsewhere(const Hall& hall, PlayerId player) {
  return hall.cluster && hall.cluster->attendance.is_elsewhere(player);
}

void note_attendance(Hall& hall, PlayerId player) {
  if (!hall.cluster || player == 0) return;
  hall.cluster->attendance.changed.insert(player);
  hall.journal.schedule();
}

void announce_attendance(Hall& hall, ClusterChanges& changes) {
  for (const PlayerId player : std::exchange(hall.cluster->attendance.changed, {}))
    changes.attendance[player] = attendance_entry(hall, player);
  if (changes.attendance.empty()) return;
  changes.notices.push_back(to_line({{"kind", "attendance"},
                                     {"fence", hall.cluster->self.fence},
                                     {"players", changes.attendance}}));
}

void take_attendance(Hall& hall, const Json& notice) {
  const Fence fence = notice.at("fence");
  if (!hall.cluster->pulse.fences.contains(fence)) return;
  auto& present = hall.cluster->attendance.elsewhere[fence];
  for (const Json& entry : notice.at("players")) {
    const PlayerId player = entry.at(0);
    if (entry.at(1).get_ref<const std::string&>().empty()) {
      present.erase(player);
    } else {
      present[player] = entry.at(1);
    }
    check_attendance(hall, player);
  }
}

}  // namespace gridhall
