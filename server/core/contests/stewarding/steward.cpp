#include "server/core/contests/stewarding/steward.hpp"

#include "server/core/contests/tournaments/tournament_view.hpp"

namespace gridhall {
namespace {

constexpr Duration first_reminder{1'000};

}  // namespace

Steward::Steward(Runtime& runtime, Players& players, Sessions& sessions, Loader& loader,
                 Referee& referee, Ownership& ownership, Arranger& arranger, Announcer& announcer,
                 Tournaments& tournaments)
    : runtime_(runtime),
      players_(players),
      sessions_(sessions),
      loader_(loader),
      referee_(referee),
      ownership_(ownership),
      arranger_(arranger),
      announcer_(announcer),
      tournaments_(tournaments) {
  referee.on_end([this](const Session& ended) { count_result(ended); });
  players.on_rename([this](const PlayerRow& player) { tournaments_.rename(player); });
}

void Steward::tend() {
  if (awaits_commit_) return;
  auto& all = tournaments_.all_;
  const TimeSlice slice(runtime_.host);
  auto next = all.upper_bound(last_tended_);
  for (std::size_t count = 0; count < all.size(); ++count, ++next) {
    if (next == all.end()) next = all.begin();
    tend(next->second, slice);
    if (!slice.is_over()) continue;
    last_tended_ = next->first;
    awaits_commit_ = true;
    const auto go_on = [this] {
      awaits_commit_ = false;
      runtime_.time.wake_by(runtime_.time.now());
    };
    tournaments_.journal_.after_commit(go_on);
    return tournaments_.journal_.if_failed(go_on);
  }
}

void Steward::tend(Tournament& tournament, const TimeSlice& slice) {
  try {
    if (tournament.status == Status::playing) advance(tournament, slice);
  } catch (const Refusal& refusal) {
    // Past a limit, it waits for some game to end. Anything else means that something which its
    // options name went away at a restart.
    if (refusal.code() == error::limit_reached) return;
    runtime_.host.report(
        fmt::format("tournament {} cannot go on: {}", tournament.id, refusal.what()));
    tournaments_.end(tournament.id, "error");
  }
  const bool stands_still = tournament.status == Status::waiting || tournament.paused ||
                            tournament.awaiting != Awaiting::nothing;
  if (stands_still && tournament.status != Status::ended &&
      runtime_.time.now() >= tournament.changed + runtime_.settings.idle.value)
    tournaments_.end(tournament.id, "expired");
}

std::vector<std::string> Steward::games_played_elsewhere() {
  std::vector<std::string> ids;
  for (const auto& [id, tournament] : tournaments_.all()) {
    for (std::string& game : tournament.games_under_way()) {
      const Session* session = sessions_.find(game);
      if (session == nullptr || session->ended()) ids.push_back(std::move(game));
    }
  }
  return ids;
}

void Steward::collect_results(const std::vector<std::string>& games) {
  for (const std::string& id : games) {
    loader_.open_if_possible(id, [this](const Session& session) {
      if (session.ended()) count_result(session);
    });
  }
}

void Steward::carry_out(const std::string& id, const std::string& by, const Deed& deed,
                        const std::function<void(const Json&)>& reply) {
  Tournament& tournament = tournaments_.all_.at(id);
  welcome_back(tournament);
  redraw_if_due(tournament);
  const int round = tournament.round;
  const acts::Act act = deed(tournament);
  const Json entry = tournaments_.log(id, by, act);
  reply(entry);

  if (!act.has_own_event) announcer_.announce(tournament, "directed", entry);
  if (act.finishes) return tournaments_.end(id, "finished");
  if (tournament.round != round) announce_round(tournament);
  if (act.settled) announcer_.announce(tournament, "result", pairing_of(tournament, *act.settled));
  if (tournament.status != Status::playing) return;
  if (act.orders_games) {
    tournament.next_reminder = runtime_.time.now();
    tournament.reminder_wait = {};
    remind_games(tournament);
  }
  // So that the director's next request sees the round as it now is.
  if (tournament.steered) prepare_next_fixture(tournament);
}

/// Says the directors' orders again, ever more rarely, in case a game's node lost them in a crash.
void Steward::remind_games(Tournament& tournament) {
  const Time now = runtime_.time.now();
  if (!tournament.next_reminder || now < *tournament.next_reminder) return;
  tournaments_.orders_.tell(tournament);
  tournament.reminder_wait = std::max(first_reminder, 2 * tournament.reminder_wait);
  tournament.next_reminder = now + tournament.reminder_wait;
}

void Steward::advance(Tournament& tournament, const TimeSlice& slice) {
  remind_games(tournament);
  welcome_back(tournament);
  if (tournament.at_rest) return;
  begin_replays(tournament, slice);
  if (slice.is_over()) return;
  while (prepare_next_fixture(tournament)) {
    if (const int round = tournament.fixtures[tournament.begun].round; round != tournament.round) {
      tournaments_.edit(tournament.id).round = round;
      announce_round(tournament);
    }
    if (!tournament.fixtures[tournament.begun].settled()) begin(tournament, tournament.begun);
    ++tournaments_.edit(tournament.id).begun;
    if (slice.is_over()) return;
  }
  tournament.at_rest = true;
}

void Steward::announce_round(const Tournament& tournament) {
  announcer_.announce(tournament, "round",
                      {{"round", tournament.round}, {"rounds", rounds_of(tournament)}});
}

/// Each waits until its entrants have no other game.
void Steward::begin_replays(Tournament& tournament, const TimeSlice& slice) {
  if (tournament.paused || !tournament.steered) return;
  std::vector<bool> busy(tournament.entrants.size());
  const auto occupy = [&](const contest::Fixture& fixture) {
    for (const int entrant : fixture.table)
      busy[entrant] = busy[entrant] || !fixture.session.empty();
  };
  for (const int number : tournament.open) occupy(tournament.fixtures[number]);
  for (const int number : std::set(tournament.open)) {
    const contest::Fixture& fixture = tournament.fixtures[number];
    if (std::ranges::any_of(fixture.table, [&](int entrant) -> bool { return busy[entrant]; }))
      continue;
    begin(tournament, number);
    occupy(fixture);
    if (slice.is_over()) return;
  }
}

/// Those who will not play forfeit, and if too few are left there is no game.
void Steward::begin(Tournament& tournament, int number) {
  contest::Fixture& fixture = tournament.fixtures[number];
  std::vector<SeatRecord> seats;
  std::vector<Standing> unplayed;
  bool is_chosen = fixture.replays == 0;
  for (const int index : fixture.table) {
    const Entrant& entrant = tournament.entrants[index];
    unplayed.push_back({0, !will_play(entrant)});
    if (!unplayed.back().withdrawn) seats.push_back(entrant.seat);
    is_chosen &= !entrant.drafted;
  }
  const GameType& type = runtime_.catalogue.game(tournament.terms.game);
  if (std::ssize(seats) < std::max(2, type.traits().fewest_seats))
    return settle(tournament, number, std::move(unplayed));

  // A replay's players have seen the deal.
  std::optional<Seed> shared_seed;
  if (tournament.plan.paired) {
    shared_seed = tournament.seed.derive("deal", fixture.deal);
    if (fixture.replays != 0) shared_seed = runtime_.secrets.seed();
  }
  Session& session =
      arranger_.start_game(tournament.terms, std::move(seats), tournament.organiser, shared_seed);
  SessionRecord& record = session.record;
  record.tournament = tournament.id;
  record.fixture = number;
  record.deal_open = tournament.is_deal_open(number);
  if (!is_chosen) session.leave_unrated();
  if (tournament.steered) session.excuse_everyone();
  fixture.session = record.id;
  tournament.open.insert(number);
  tournaments_.orders_.tell(tournament, session);
  ownership_.place(record);
  tournaments_.edit(tournament.id).unsaved_fixtures.insert(number);
  referee_.publish(session);
}

void Steward::count_result(const Session& session) {
  const SessionRecord& record = session.record;
  const auto found = tournaments_.all_.find(record.tournament);
  if (found == tournaments_.all_.end() || found->second.status != Status::playing) return;
  Tournament& tournament = found->second;
  if (std::erase(tournament.dropped, record.id) != 0) tournaments_.edit(tournament.id);
  if (!tournament.open.contains(record.fixture) ||
      tournament.fixtures[record.fixture].session != record.id)
    return;

  const std::vector<Standing> standings = session.final_standings();
  // A game that an operator ends gives nobody a point.
  const bool cancelled = record.result.at("reason") == "cancelled";
  std::vector<Standing> result;
  for (const int index : tournament.fixtures[record.fixture].table) {
    Entrant& entrant = tournament.entrants[index];
    const auto seat = find_seat(record.seats, entrant.seat.player, entrant.seat.name);
    result.push_back(seat == record.seats.end() || cancelled
                         ? Standing{0, true}
                         : standings[seat - record.seats.begin()]);
    entrant.absent = result.back().withdrawn && !is_online(entrant);
  }
  settle(tournament, record.fixture, std::move(result));
}

void Steward::settle(Tournament& tournament, int number, std::vector<Standing> result) {
  contest::Fixture& fixture = tournament.fixtures[number];
  fixture.result = std::move(result);
  fixture.paused = false;
  tournament.open.erase(number);
  tournament.redraw_due |= fixture.replays != 0;
  tournaments_.edit(tournament.id).unsaved_fixtures.insert(number);
  announcer_.announce(tournament, "result", pairing_of(tournament, number));
}

}  // namespace gridhall
