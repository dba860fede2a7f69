#include "server/core/contests/game_stops.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/cluster/cluster.hpp"
#include "server/core/cluster/notices.hpp"

namespace gridhall {
namespace {

/// Forfeits the named entrant's seat, or with no name cancels the game.
void stop_game(Hall& hall, Session& session, const std::string& name) {
  if (name.empty()) return session.cancel();
  const std::vector<SeatRecord>& seats = session.record.seats;
  const auto seat =
      static_cast<Seat>(std::ranges::find(seats, name, &SeatRecord::name) - seats.begin());
  if (seat == std::ssize(seats) || session.game->standings()[seat].withdrawn) return;
  session.withdraw(seat, "resigned", session.time_used(hall.time.now()));
}

/// One that cannot be loaded, or that a crash spares, ends by its clock.
void stop_game_if_here(Hall& hall, const GameStop& stop) {
  if (hall.sessions.find(stop.session) == nullptr) {
    if (hall.cluster && hall.time.now() < stop.kept_until)
      hall.cluster->stops_missed.push_back(stop);
    return;
  }
  hall.loader.open(stop.session, [&hall, name = stop.entrant](Result<Session*>& loaded) {
    if (loaded.failed() || loaded.get() == nullptr || loaded.get()->ended()) return;
    stop_game(hall, *loaded.get(), name);
    publish(hall, *loaded.get());
  });
}

void stop_games_here(Hall& hall, const std::vector<std::string>& ids, const std::string& name) {
  for (const std::string& id : ids)
    stop_game_if_here(hall, {id, name, hall.time.now() + 2 * lease_length});
}

void stop_games(Hall& hall, const Tournament& tournament, const std::string& name) {
  const std::vector<std::string> ids = games_under_way(tournament);
  if (ids.empty()) return;
  notify(hall, {{"kind", "games_stopped"}, {"sessions", ids}, {"name", name}});
  stop_games_here(hall, ids, name);
}

}  // namespace

std::vector<std::string> games_under_way(const Tournament& tournament) {
  std::vector<std::string> ids;
  for (const Fixture& fixture : std::span(tournament.fixtures).first(tournament.begun)) {
    if (!fixture.settled()) ids.push_back(fixture.session);
  }
  return ids;
}

void cancel_games(Hall& hall, const Tournament& tournament) { stop_games(hall, tournament, ""); }

void forfeit_games_of(Hall& hall, const Tournament& tournament, const Entrant& entrant) {
  stop_games(hall, tournament, entrant.seat.name);
}

void take_stop(Hall& hall, const Json& notice) {
  stop_games_here(hall, notice.at("sessions"), notice.at("name"));
}

void stop_adopted_games(Hall& hall) {
  for (const GameStop& stop : std::exchange(hall.cluster->stops_missed, {}))
    stop_game_if_here(hall, stop);
}

}  // namespace gridhall
