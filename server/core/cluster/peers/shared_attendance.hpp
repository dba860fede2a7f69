#pragma once

#include "engine/names.hpp"
#include "server/core/cluster/peers/peers.hpp"

namespace gridhall {

/// Tells the other nodes who is connected here, and learns who is connected there.
class SharedAttendance final : public Attendance {
 public:
  SharedAttendance(Rooms& rooms, Messenger& messenger, const Peers& peers)
      : rooms_(rooms), messenger_(messenger), peers_(peers) {
    messenger.subscribe("attendance", [this](const Json& notice) { take(notice); });
  }

  bool is_elsewhere(PlayerId player) const override {
    return std::ranges::any_of(elsewhere_,
                               [&](const auto& node) { return node.second.contains(player); });
  }

  void add_those_elsewhere(Attendees& everyone) const override {
    for (const auto& [fence, players] : elsewhere_) {
      for (const auto& [id, text] : players) {
        const Json entry = Json::parse(text);
        Attendee& attendee =
            everyone
                .try_emplace(id, Attendee{entry.at(0), entry.at(1),
                                          fold_name(entry.at(0).get<std::string>())})
                .first->second;
        attendee.addresses.merge(entry.at(2).get<std::set<std::string>>());
      }
    }
  }

  void note_change(PlayerId player) override {
    if (player == 0) return;
    changed_.insert(player);
    rooms_.journal.schedule();
  }

  void seal(ClusterChanges& changes) {
    for (const PlayerId player : std::exchange(changed_, {})) {
      changes.attendance[player] = entry_of(player);
      if (const std::int64_t count = rooms_.analyses.count_of(player); count > 0)
        changes.analyses[player] = count;
    }
    if (changes.attendance.empty()) return;
    changes.notices.push_back(to_line({{"kind", "attendance"},
                                       {"fence", messenger_.self().fence},
                                       {"players", changes.attendance}}));
  }

  void reload(const std::vector<AttendanceRow>& rows) {
    keep_only({});
    for (const AttendanceRow& row : rows) set(row.fence, row.player, row.text);
    changed_.clear();
    for (const auto& [id, connection] : rooms_.connections) note_change(connection.player());
  }

  /// Forgets the players of all other nodes.
  void keep_only(const std::vector<Peer>& nodes) {
    std::erase_if(elsewhere_, [&](const auto& node) {
      if (std::ranges::count(nodes, node.first, &Peer::fence) != 0) return false;
      rooms_.players.roster().erase_all(node.first);
      return true;
    });
  }

 private:
  /// Empty if the player has no connection here.
  std::string entry_of(PlayerId player) {
    const Connections::Group& group = rooms_.connections.of(player);
    if (group.empty()) return "";
    std::set<std::string> addresses;
    for (const ConnectionId id : group) addresses.insert(rooms_.connections[id].address);
    const Presence& presence = rooms_.connections[*group.begin()].presence;
    const PlayerRow& row = presence.player;
    return to_line(Json::array({row.name, row.registered, addresses, presence.hidden}));
  }

  void set(Fence fence, PlayerId player, const std::string& text) {
    Roster& roster = rooms_.players.roster();
    roster.erase(fence, player);
    if (text.empty()) return void(elsewhere_[fence].erase(player));
    elsewhere_[fence][player] = text;
    const Json entry = Json::parse(text);
    // A node of an earlier release does not say who is hidden, so any of its players may be.
    if (entry.size() < 4 || entry.at(3) == true) return;
    const std::string name = entry.at(0);
    roster.set(fence, {player, name, entry.at(1)}, fold_name(name));
  }

  void take(const Json& notice) {
    const Fence fence = notice.at("fence");
    if (!peers_.fences().contains(fence)) return;
    for (const Json& entry : notice.at("players")) {
      const PlayerId player = entry.at(0);
      set(fence, player, entry.at(1));
      rooms_.referee.check_attendance(player);
    }
  }

  Rooms& rooms_;
  Messenger& messenger_;
  const Peers& peers_;
  /// By node and player: name, whether registered, addresses, and whether hidden, as JSON.
  std::map<Fence, std::unordered_map<PlayerId, std::string>> elsewhere_;
  /// The players who have come, gone or been renamed here, and are yet to be announced.
  std::set<PlayerId> changed_;
};

}  // namespace gridhall
