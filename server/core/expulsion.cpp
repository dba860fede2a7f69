#include "server/core/expulsion.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/cluster/notices.hpp"
#include "server/core/contests/director.hpp"

namespace gridhall {
namespace {

void unseat(Hall& hall, Session& session, PlayerId player, bool rated) {
  const std::optional<Seat> seat = session.record.seat_of(player);
  if (!seat || session.ended()) return;
  if (!rated) session.record.pool.clear();
  if (!session.record.to_move) {
    session.leave(*seat);
    hall.sessions.note_seat(session, player);
  } else if (!session.game->standings()[*seat].withdrawn) {
    session.withdraw(*seat, "removed", session.time_used(hall.time.now()));
  }
  publish(hall, session);
}

}  // namespace

void expel(Hall& hall, PlayerId player, bool rated) {
  notify(hall, {{"kind", "expelled"}, {"player", player}, {"rated", rated}});
  expel_here(hall, player, rated);
}

void expel_here(Hall& hall, PlayerId player, bool rated) {
  for (auto& [id, tournament] : hall.tournaments) {
    Entrant* entrant = tournament.entrant_of(player);
    if (tournament.status != Status::ended && entrant != nullptr && !entrant->withdrawn) {
      withdraw_entrant(hall, tournament, *entrant);
    }
  }
  // A game that cannot be loaded, or that a crash spares, ends by its deadline.
  for (const std::string& id : std::set(hall.sessions.of(player).sessions)) {
    hall.loader.open(id, [&hall, player, rated](Result<Session*>& loaded) {
      if (!loaded.failed() && loaded.get() != nullptr) unseat(hall, *loaded.get(), player, rated);
    });
  }
}

}  // namespace gridhall
