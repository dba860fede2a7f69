#include <cmath>

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/tournaments/tournament_access.hpp"

// A director's commands about single games.
namespace gridhall::commands {
namespace {

struct PickedGame {
  int number = 0;
  /// Of the entrant by whose name it was asked for.
  std::optional<Seat> seat;
};

std::optional<Seat> seat_at(const contest::Fixture& fixture, int entrant) {
  const auto place = std::ranges::find(fixture.table, entrant);
  if (place == fixture.table.end() || fixture.is_bye()) return std::nullopt;
  return static_cast<Seat>(place - fixture.table.begin());
}

/// The one that they are playing, or else their latest, or else their first.
PickedGame game_of_entrant(const Tournament& tournament, const Entrant& entrant) {
  std::optional<PickedGame> best;
  int best_claim = 0;
  for (int number = 0; number < std::ssize(tournament.fixtures); ++number) {
    const contest::Fixture& fixture = tournament.fixtures[number];
    const std::optional<Seat> seat = seat_at(fixture, tournament.number_of(entrant));
    if (!seat) continue;
    if (number >= tournament.begun) return best.value_or(PickedGame{number, seat});
    const int claim = fixture.settled() ? 0 : fixture.session.empty() ? 1 : 2;
    if (claim < best_claim) continue;
    best = {number, seat};
    best_claim = claim;
  }
  if (!best) acts::forbid(entrant.seat.name + " has no game yet");
  return *best;
}

PickedGame picked_game(const Call& call, const Tournament& tournament) {
  acts::check_under_way(tournament);
  const Json& which = call.fields().at("pairing");
  const std::vector<contest::Fixture>& fixtures = tournament.fixtures;
  if (which.is_string()) {
    const auto played = std::ranges::find(fixtures, ascii_lower(which.get<std::string>()),
                                          &contest::Fixture::session);
    if (played != fixtures.end() && !played->session.empty())
      return {static_cast<int>(played - fixtures.begin())};
    return game_of_entrant(tournament, named_entrant(call, tournament, "pairing"));
  }
  const double number = which.get<double>();
  if (number < 1 || number > static_cast<double>(fixtures.size()) || number != std::floor(number)) {
    // Typed, a name that is all digits comes as a number.
    if (const Entrant* entrant = tournament.entrant_named(to_line(which)))
      return game_of_entrant(tournament, *entrant);
    throw Refusal(error::bad_request,
                  fmt::format("there is no game {}; pairings lists them", to_line(which)));
  }
  const PickedGame picked{static_cast<int>(number) - 1};
  if (fixtures[picked.number].is_bye())
    acts::forbid(fmt::format("{} is a bye, not a game", number));
  return picked;
}

std::optional<int> game_if_named(const Call& call, const Tournament& tournament) {
  if (!call.fields().contains("pairing")) return std::nullopt;
  return picked_game(call, tournament).number;
}

/// That of the entrant whom the field names, or a refusal.
Seat seat_named(const Call& call, const Tournament& tournament, int number, const char* field) {
  const Entrant& entrant = named_entrant(call, tournament, field);
  if (const auto seat = seat_at(tournament.fixtures[number], tournament.number_of(entrant)))
    return *seat;
  throw Refusal(error::not_seated,
                fmt::format("{} is not in game {}", entrant.seat.name, number + 1));
}

std::vector<Standing> result_given(const Call& call, const Tournament& tournament,
                                   const PickedGame& game) {
  const Json& fields = call.fields();
  const std::size_t seats = tournament.fixtures[game.number].table.size();
  const bool is_void = fields.value("void", false);
  auto scores = fields.value("scores", std::vector<int>());
  if (scores.empty() && (is_void || fields.contains("forfeit"))) scores.resize(seats);
  if (scores.size() != seats) {
    throw Refusal(error::bad_request,
                  fmt::format(R"("scores" needs {} numbers, one for each seat)", seats));
  }
  // Whoever was named comes first.
  std::rotate(scores.begin(), scores.begin() + 1, scores.begin() + game.seat.value_or(0) + 1);
  std::vector<Standing> result(seats);
  for (std::size_t seat = 0; seat < seats; ++seat) result[seat] = {scores[seat], is_void};
  if (fields.contains("forfeit"))
    result[seat_named(call, tournament, game.number, "forfeit")].withdrawn = true;
  return result;
}

void score_in(Call& call, const Tournament& tournament) {
  check_is_director(call, tournament, "enter a result");
  check_log_has_room(call, tournament);
  carry_out(call, tournament, [&call](Tournament& open) {
    const PickedGame game = picked_game(call, open);
    return acts::score(open, game.number, result_given(call, open, game));
  });
}

}  // namespace

void pause(Call& call) {
  const Tournament& tournament = directed_tournament(call, "pause it");
  check_log_has_room(call, tournament);
  carry_out(call, tournament,
            [&call](Tournament& open) { return acts::pause(open, game_if_named(call, open)); });
}

void resume(Call& call) {
  carry_out(call, directed_tournament(call, "resume it"),
            [&call](Tournament& open) { return acts::resume(open, game_if_named(call, open)); });
}

void add_time(Call& call) {
  const Tournament& tournament = directed_tournament(call, "add time");
  check_log_has_room(call, tournament);
  carry_out(call, tournament, [&call](Tournament& open) {
    auto [number, seat] = picked_game(call, open);
    if (call.fields().contains("entrant")) seat = seat_named(call, open, number, "entrant");
    return acts::add_time(open, number, seat,
                          std::chrono::seconds(int_at(call.fields(), "seconds")));
  });
}

void enter_score(Call& call) {
  Rooms& rooms = call.rooms;
  const std::string id = tournament_id(call);
  const Tournament* here = rooms.tournaments.find(id);
  if (here != nullptr && here->status != Status::ended) return score_in(call, *here);
  // No node owns one that has ended, so the client's own node claims it for one change at a time.
  if (!call.has_permit(rooms.unowned_changes)) return;
  read_stored_tournament(call, id, true, [&call, &rooms](Tournament& stored) {
    check_is_director(call, stored, "enter a result");
    if (stored.status != Status::ended || rooms.holds(stored.id) || call.connection.is_proxy())
      throw Refusal(error::unavailable, "the tournament is changing hands", Duration(100));
    if (!rooms.journal.writable()) throw store_unavailable();
    score_in(call, rooms.tournaments.reopen(std::move(stored)));
  });
}

void replay(Call& call) {
  const Tournament& tournament = directed_tournament(call, "have a game played again");
  check_log_has_room(call, tournament);
  carry_out(call, tournament, [&call](Tournament& open) {
    return acts::replay(open, picked_game(call, open).number);
  });
}

}  // namespace gridhall::commands
