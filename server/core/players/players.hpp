#pragma once

#include "server/core/connections/connections.hpp"
#include "server/core/journal/notice_board.hpp"
#include "server/core/players/attendance.hpp"
#include "server/core/players/rate_limit.hpp"
#include "server/core/players/roster.hpp"

namespace gridhall {

/// Who each connection is, and every change to a player's name or token.
class Players {
 public:
  Players(Runtime& runtime, Journal& journal, Connections& connections, NoticeBoard& notices,
          Attendance& attendance);

  /// `listener` hears when a player's first connection to this node comes, or their last one goes.
  void on_come_or_go(std::function<void(PlayerId)> listener) { come_or_go_ = std::move(listener); }
  /// `listener` hears when a connection stops being the player that it was.
  void on_switch(std::function<void(ConnectionId)> listener) { switched_ = std::move(listener); }
  /// `listener` hears when a guest takes another name or registers, on any node.
  void on_rename(std::function<void(const PlayerRow&)> listener) {
    rename_listeners_.push_back(std::move(listener));
  }

  /// With a made-up name if `name` is empty. Refuses an address that has made too many.
  void become_new_guest(Connection& connection, const std::string& name);
  void switch_player(Connection& connection, const PlayerRow& player, const std::string& token,
                     bool hidden = false);
  /// Makes the player's connections nobody's, on every node, and tells them.
  void sign_out(const PlayerRow& player, std::string_view why, ConnectionId except = 0);
  /// After a connection of the player's has been removed or become someone else's.
  void note_departure(PlayerId player);

  /// Stores a player as seen just now. A changed name or token needs one of the next two.
  void save(PlayerRow player);
  /// Keeps the connection's player in the store, which prunes a guest who has long been idle.
  void keep(const Connection& connection);
  /// Tells the player's connections, except the one whose reply will.
  void save_name(const PlayerRow& player, ConnectionId except = 0);
  void save_token(const PlayerRow& player);
  std::string guest_name() { return "guest-" + runtime_.secrets.code(4); }
  /// Renames the guests here who have a name that someone has now registered. Those who are away
  /// lose it when they sign in again.
  void evict_guests_named(const std::string& folded_name);

  /// Takes a stored player off the roster of every node, or lets them be on it.
  void set_hidden(PlayerId player, bool hidden);

  /// What the store said when last read, with the changes since.
  PlayerRow up_to_date(PlayerRow stored) const;
  Privacy up_to_date(PlayerId player, Privacy stored) const;
  PlayerId name_owner_now(const std::string& folded_name, PlayerId stored_owner) const;

  /// Whether the player has a connection to any node. Only the first counts one that is closing.
  bool is_present(PlayerId player) const {
    return !connections_.of(player).empty() || attendance_.is_elsewhere(player);
  }
  bool is_online(PlayerId player) const {
    return connections_.is_connected(player) || attendance_.is_elsewhere(player);
  }
  /// Everyone who is present. It costs as much as there are of them.
  Attendees attendees() const;
  /// Whoever learns of other nodes' players keeps their part of it.
  Roster& roster() { return roster_; }
  /// After a failed commit has taken back changes to connections.
  void failed();

 private:
  PlayerRow seen_now(PlayerRow player);
  void note_change(PlayerId player);
  void update_roster(PlayerId player);
  void sign_out_here(const Json& notice, ConnectionId except);
  void take_rename(const Json& notice);
  void spread_name(const PlayerRow& player, ConnectionId except);

  Runtime& runtime_;
  Journal& journal_;
  Connections& connections_;
  NoticeBoard& notices_;
  Attendance& attendance_;
  Roster roster_;
  RateLimit new_players_{runtime_.settings.new_players};
  std::function<void(PlayerId)> come_or_go_;
  std::function<void(ConnectionId)> switched_;
  std::vector<std::function<void(const PlayerRow&)>> rename_listeners_;
};

void rename(PlayerRow& player, const std::string& name);

}  // namespace gridhall
