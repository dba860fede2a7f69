#include "server/core/contests/director.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/cluster/handover.hpp"
#include "server/core/contests/announcements.hpp"
#include "server/core/contests/game_stops.hpp"
#include "server/core/contests/tournament_view.hpp"

namespace gridhall {
namespace {

using contest::Fixture;

/// For one tournament on one wake, so that a large round holds up nobody.
constexpr int most_games_started_at_once = 32;

bool will_play(const Hall& hall, const Entrant& entrant) {
  return !entrant.withdrawn && (!entrant.absent || is_online(hall, entrant));
}

void settle(Hall& hall, Tournament& tournament, int number, std::vector<Standing> result) {
  Fixture& fixture = tournament.fixtures[number];
  fixture.result = std::move(result);
  ++tournament.settled;
  tournament.unsaved_fixtures.insert(number);
  note_change(hall, tournament);
  announce(hall, tournament, "result", pairing_of(tournament, fixture));
}

/// Those who will not play forfeit, and if fewer than two are left there is no game.
void begin_next_fixture(Hall& hall, Tournament& tournament) {
  const int number = tournament.begun;
  Fixture& fixture = tournament.fixtures[number];
  std::vector<SeatRecord> seats;
  std::vector<Standing> unplayed;
  for (const int index : fixture.table) {
    const Entrant& entrant = tournament.entrants[index];
    unplayed.push_back({0, !will_play(hall, entrant)});
    if (!unplayed.back().withdrawn) seats.push_back(entrant.seat);
  }
  if (seats.size() < 2) {
    ++tournament.begun;
    return settle(hall, tournament, number, std::move(unplayed));
  }
  std::optional<Seed> shared_seed;
  if (tournament.plan.paired) shared_seed = tournament.seed.derive("deal", fixture.deal);
  Session& session = start_arranged_game(hall, tournament.terms, std::move(seats),
                                         tournament.organiser, shared_seed);
  session.record.tournament = tournament.id;
  session.record.fixture = number;
  fixture.session = session.record.id;
  consider_spreading(hall, session.record);
  ++tournament.begun;
  tournament.unsaved_fixtures.insert(number);
  note_change(hall, tournament);
  publish(hall, session);
}

/// Returns whether there were any.
bool add_further_fixtures(const Hall& hall, Tournament& tournament) {
  std::vector<bool> present;
  for (const Entrant& entrant : tournament.entrants) present.push_back(will_play(hall, entrant));
  for (Fixture& fixture : further_fixtures(tournament.plan, present, tournament.fixtures)) {
    tournament.unsaved_fixtures.insert(static_cast<int>(tournament.fixtures.size()));
    tournament.fixtures.push_back(std::move(fixture));
  }
  return tournament.begun < std::ssize(tournament.fixtures);
}

/// A new round, or a deal that comes again, has the same entrants as the games under way.
bool must_wait(const Tournament& tournament) {
  if (tournament.settled == tournament.begun) return false;
  if (tournament.begun == std::ssize(tournament.fixtures)) return true;
  const Fixture& next = tournament.fixtures[tournament.begun];
  const Fixture& last = tournament.fixtures[tournament.begun - 1];
  return next.round != last.round || next.deal <= last.deal;
}

void advance(Hall& hall, Tournament& tournament) {
  for (int count = 0; count < most_games_started_at_once && !must_wait(tournament); ++count) {
    if (tournament.begun == std::ssize(tournament.fixtures) &&
        !add_further_fixtures(hall, tournament)) {
      return end_tournament(hall, tournament, "finished");
    }
    if (const int round = tournament.fixtures[tournament.begun].round; round != tournament.round) {
      tournament.round = round;
      note_change(hall, tournament);
      announce(hall, tournament, "round", {{"round", round}, {"rounds", rounds_of(tournament)}});
    }
    begin_next_fixture(hall, tournament);
  }
}

}  // namespace

void direct_tournaments(Hall& hall) {
  if (!hall.journal.writable()) return;
  for (auto& [id, tournament] : hall.tournaments) {
    try {
      if (tournament.status == Status::playing) advance(hall, tournament);
    } catch (const Refusal& refusal) {
      // Past a limit, it waits for some game to end. Anything else means that its word list,
      // tiles or board went away at a restart.
      if (refusal.code() == error::limit_reached) continue;
      hall.host.report(fmt::format("tournament {} cannot go on: {}", id, refusal.what()));
      end_tournament(hall, tournament, "error");
    }
    if (tournament.status == Status::waiting &&
        hall.time.now() >= tournament.changed + hall.settings.idle.value) {
      end_tournament(hall, tournament, "expired");
    }
  }
}

void count_result(Hall& hall, const Session& session) {
  const auto found = hall.tournaments.find(session.record.tournament);
  if (found == hall.tournaments.end() || found->second.status != Status::playing) return;
  Tournament& tournament = found->second;
  if (tournament.fixtures[session.record.fixture].settled()) return;
  const std::vector<SeatRecord>& seats = session.record.seats;
  const std::vector<Standing> standings = session.final_standings();
  // A game that an operator ends gives nobody a point.
  const bool cancelled = session.record.result.at("reason") == "cancelled";
  std::vector<Standing> result;
  for (const int index : tournament.fixtures[session.record.fixture].table) {
    Entrant& entrant = tournament.entrants[index];
    const auto seat = std::ranges::find(seats, entrant.seat.name, &SeatRecord::name);
    result.push_back(seat == seats.end() || cancelled ? Standing{0, true}
                                                      : standings[seat - seats.begin()]);
    entrant.absent = result.back().withdrawn && !is_online(hall, entrant);
  }
  settle(hall, tournament, session.record.fixture, std::move(result));
}

std::vector<std::string> games_played_elsewhere(Hall& hall) {
  std::vector<std::string> ids;
  for (const auto& [id, tournament] : hall.tournaments) {
    for (std::string& game : games_under_way(tournament)) {
      const Session* session = hall.sessions.find(game);
      if (session == nullptr || session->ended()) ids.push_back(std::move(game));
    }
  }
  return ids;
}

void collect_results(Hall& hall, const std::vector<std::string>& ended_games) {
  for (const std::string& id : ended_games) {
    hall.loader.open(id, [&hall](Result<Session*>& loaded) {
      if (!loaded.failed() && loaded.get() != nullptr && loaded.get()->ended())
        count_result(hall, *loaded.get());
    });
  }
}

void note_change(Hall& hall, Tournament& tournament) {
  tournament.changed = hall.time.now();
  hall.unsaved_tournaments.insert(tournament.id);
  hall.journal.schedule();
  hall.time.wake_by(hall.time.now());
}

void end_tournament(Hall& hall, Tournament& tournament, std::string_view reason) {
  tournament.status = Status::ended;
  tournament.reason = reason;
  note_change(hall, tournament);
  cancel_games(hall, tournament);
  announce(hall, tournament, "tournament_ended", standings_of(tournament));
}

void withdraw_entrant(Hall& hall, Tournament& tournament, Entrant& entrant) {
  entrant.withdrawn = true;
  note_change(hall, tournament);
  announce(hall, tournament, "withdrew", {{"name", entrant.seat.name}});
  if (tournament.status == Status::waiting) {
    std::erase_if(tournament.entrants, [](const Entrant& each) { return each.withdrawn; });
  }
}

bool is_online(const Hall& hall, const Entrant& entrant) {
  return !entrant.seat.bot.empty() || hall.connections.is_connected(entrant.seat.player) ||
         is_connected_elsewhere(hall, entrant.seat.player);
}

}  // namespace gridhall
