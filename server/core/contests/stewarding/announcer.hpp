#pragma once

#include "server/core/connections/connections.hpp"
#include "server/core/contests/tournaments/tournament.hpp"
#include "server/core/journal/notice_board.hpp"

namespace gridhall {

/// Tells a tournament's directors, entrants and followers of its events, on every node.
class Announcer {
 public:
  Announcer(Connections& connections, NoticeBoard& notices)
      : connections_(connections), notices_(notices) {
    notices.subscribe("announced", [this](const Json& notice) { take(notice); });
  }

  void announce(const Tournament& tournament, std::string_view name, const Json& fields) {
    Json event{{"event", name}, {"tournament", tournament.id}};
    event.update(fields);
    std::vector<PlayerId> players{tournament.organiser};
    for (const Entrant& entrant : tournament.entrants) {
      if (entrant.seat.held()) players.push_back(entrant.seat.player);
    }
    for (const Entrant& applicant : tournament.applicants) players.push_back(applicant.seat.player);
    for (const auto& [director, called] : tournament.directors) players.push_back(director);
    tell_players(players, tournament.id, event, tournament.status == Status::ended);
  }

  /// For any event that has no `seq`, about a tournament or a session. Its followers are told too.
  void tell_players(const std::vector<PlayerId>& players, const std::string& about,
                    const Json& event, bool is_last = false) {
    notices_.tell_all({{"kind", "announced"},
                       {"tournament", about},
                       {"players", players},
                       {"last", is_last},
                       {"event", to_line(event)}});
  }

  /// Keeps a tournament's events from a connection, so that none overtakes a reply that it awaits.
  void hold(ConnectionId connection, const std::string& id) { held_[connection] = {id}; }

  /// Ends that, and sends them if the connection is among their audience by now.
  void release(Connection& connection) {
    const auto entry = held_.extract(connection.id);
    if (entry.empty()) return;
    for (const Json& notice : entry.mapped().notices) {
      const std::vector<PlayerId> players = notice.at("players");
      if (std::ranges::count(players, connection.player()) != 0 ||
          connection.presence.watching.contains(entry.mapped().tournament))
        tell(connection, notice);
    }
  }

  void discard(ConnectionId connection) { held_.erase(connection); }

 private:
  struct Held {
    std::string tournament;
    std::vector<Json> notices;
  };

  void take(const Json& notice) {
    const std::string& id = text_at(notice, "tournament");
    std::set<ConnectionId> waiting;
    for (auto& [connection, held] : held_) {
      if (held.tournament != id) continue;
      held.notices.push_back(notice);
      waiting.insert(connection);
    }
    const std::vector<PlayerId> players = notice.at("players");
    for (Connection* connection : connections_.audience(id, players, std::identity())) {
      if (!waiting.contains(connection->id)) tell(*connection, notice);
    }
  }

  void tell(Connection& connection, const Json& notice) {
    const bool is_last = notice.at("last");
    if (!is_last && !connections_.has_room(connection)) return;
    connections_.send_written(connection, text_at(notice, "event"));
    if (is_last) connections_.set_watching(connection, text_at(notice, "tournament"), false);
  }

  Connections& connections_;
  NoticeBoard& notices_;
  std::map<ConnectionId, Held> held_;
};

}  // namespace gridhall
