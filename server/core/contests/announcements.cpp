#include "server/core/contests/announcements.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/cluster/notices.hpp"

namespace gridhall {
namespace {

void tell_follower(Hall& hall, Connection& connection, const Json& notice) {
  const bool is_last = notice.at("last");
  if (!is_last && !has_room(hall, connection)) return;
  hall.connections.send_written(connection, text_at(notice, "event"));
  if (is_last) hall.connections.set_watching(connection, text_at(notice, "tournament"), false);
}

}  // namespace

void announce(Hall& hall, const Tournament& tournament, std::string_view name, const Json& fields) {
  Json event{{"event", name}, {"tournament", tournament.id}};
  event.update(fields);
  std::vector<PlayerId> players{tournament.organiser};
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.seat.held()) players.push_back(entrant.seat.player);
  }
  const Json notice{{"kind", "announced"},
                    {"tournament", tournament.id},
                    {"players", players},
                    {"last", tournament.status == Status::ended},
                    {"event", to_line(event)}};
  notify(hall, notice);
  take_announcement(hall, notice);
}

void take_announcement(Hall& hall, const Json& notice) {
  const std::string& id = text_at(notice, "tournament");
  std::set<ConnectionId> awaiting_replies;
  if (hall.cluster) {
    for (auto& [client, errand] : hall.cluster->errands) {
      if (errand.about != id) continue;
      errand.announcements.push_back(notice);
      awaiting_replies.insert(client);
    }
  }
  const std::vector<PlayerId> players = notice.at("players");
  for (Connection* connection : hall.connections.audience(id, players, std::identity())) {
    if (!awaiting_replies.contains(connection->id)) tell_follower(hall, *connection, notice);
  }
}

void announce_to(Hall& hall, Connection& connection, const Json& notice) {
  const std::vector<PlayerId> players = notice.at("players");
  if (std::ranges::count(players, connection.player()) != 0 ||
      connection.presence.watching.contains(text_at(notice, "tournament"))) {
    tell_follower(hall, connection, notice);
  }
}

}  // namespace gridhall
