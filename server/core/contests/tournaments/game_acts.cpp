#include <fmt/format.h>

#include "protocol/command/errors.hpp"
#include "server/core/contests/pairing/knockout.hpp"
#include "server/core/contests/tournaments/acts.hpp"
#include "server/core/contests/tournaments/tournament_view.hpp"

namespace gridhall::acts {
namespace {

using contest::Fixture;

/// With any scores.
std::string sides_of(const Tournament& tournament, const Fixture& fixture) {
  std::vector<std::string> sides;
  for (const int entrant : fixture.table) sides.push_back(tournament.entrants[entrant].seat.name);
  for (std::size_t seat = 0; seat < fixture.result.size(); ++seat) {
    const auto [score, forfeited] = fixture.result[seat];
    sides[seat] += fmt::format(" {}{}", score, forfeited ? " (forfeit)" : "");
  }
  return fmt::to_string(fmt::join(sides, ", "));
}

std::string game_called(const Tournament& tournament, int number) {
  return fmt::format("game {} ({})", number + 1, sides_of(tournament, tournament.fixtures[number]));
}

Act about_game(std::string_view name, std::string deed, const Tournament& tournament, int number) {
  return {name, std::move(deed), {{"pairing", pairing_of(tournament, number)}}, true};
}

void check_has_no_result(const Tournament& tournament, int number) {
  if (tournament.fixtures[number].settled())
    throw Refusal(error::game_over, game_called(tournament, number) + " has ended");
}

std::optional<int> winner_of_match(const Tournament& tournament, const Fixture& game) {
  for (const contest::Match& match : matches_of(tournament.plan, tournament.fixtures)) {
    if (match.round == game.round && match.number == game.match) return match.winner;
  }
  return std::nullopt;
}

/// Takes back a knockout's next round if this result would change who is in it, or refuses.
void make_way_for(Tournament& tournament, int number, std::vector<Standing> result) {
  Fixture& fixture = tournament.fixtures[number];
  if (tournament.plan.format != contest::Format::knockout) {
    tournament.redraw_due |= fixture.round <= tournament.round;
    return;
  }
  const std::optional<int> before = winner_of_match(tournament, fixture);
  fixture.result.swap(result);
  const std::optional<int> after = winner_of_match(tournament, fixture);
  fixture.result.swap(result);
  if (before == after) return;
  const int next = tournament.first_after(fixture.round);
  if (is_committed_from(tournament, next))
    forbid("that would change who won a match, and the next round has been played from it");
  if (tournament.status == Status::ended && !after)
    forbid("that would leave a match undecided, and the tournament has ended");
  undraw(tournament, next);
}

/// Its session no longer counts, and is stopped if it is under way.
void drop_session(Tournament& tournament, Fixture& fixture) {
  if (!fixture.settled() && !fixture.session.empty()) tournament.dropped.push_back(fixture.session);
  fixture.session.clear();
  fixture.added_ms.clear();
  fixture.paused = false;
}

}  // namespace

Act pause(Tournament& tournament, std::optional<int> number) {
  check_under_way(tournament);
  if (!number) {
    if (tournament.paused) forbid("the tournament is already paused");
    tournament.paused = tournament.steered = true;
    return {"pause", "pauses the tournament", Json::object(), true};
  }
  check_has_no_result(tournament, *number);
  const std::string game = game_called(tournament, *number);
  if (tournament.fixtures[*number].paused) forbid(game + " is already paused");
  pin(tournament, *number).paused = tournament.steered = true;
  return about_game("pause", "pauses " + game, tournament, *number);
}

Act resume(Tournament& tournament, std::optional<int> number) {
  check_under_way(tournament);
  if (number) {
    if (tournament.paused) forbid("the whole tournament is paused; resume it, with no game named");
    const std::string game = game_called(tournament, *number);
    if (!tournament.fixtures[*number].paused) forbid(game + " is not paused");
    pin(tournament, *number).paused = false;
    return about_game("resume", "resumes " + game, tournament, *number);
  }
  // A game that was paused by itself, as for a real board, stays so.
  if (!tournament.paused) forbid("the tournament is not paused; to resume one game, name it");
  tournament.paused = false;
  return {"resume", "resumes the tournament", Json::object(), true};
}

Act add_time(Tournament& tournament, int number, std::optional<Seat> seat, Duration time) {
  check_has_no_result(tournament, number);
  const std::string game = game_called(tournament, number);
  if (tournament.fixtures[number].session.empty())
    throw Refusal(error::not_started, game + " has not begun");
  Fixture& fixture = pin(tournament, number);
  fixture.added_ms.resize(fixture.table.size());
  for (Seat each = 0; each < std::ssize(fixture.table); ++each)
    fixture.added_ms[each] += seat.value_or(each) == each ? time.count() : 0;
  tournament.steered = true;

  const std::string whose =
      seat ? tournament.entrants[fixture.table[*seat]].seat.name + "'s" : "each";
  Act act = about_game("add_time",
                       fmt::format("adds {:g} s to {} clock in {}",
                                   static_cast<double>(time.count()) / 1000, whose, game),
                       tournament, number);
  act.fields["added_ms"] = time.count();
  return act;
}

Act score(Tournament& tournament, int number, std::vector<Standing> result) {
  check_under_way(tournament);
  const bool is_correction = tournament.fixtures[number].settled();
  if (tournament.status == Status::ended && !is_correction)
    forbid(game_called(tournament, number) + " had no result when the tournament ended");
  make_way_for(tournament, number, result);

  const Json before = pairing_of(tournament, number);
  const std::string game = game_called(tournament, number);
  Fixture& fixture = pin(tournament, number);
  if (!is_correction) drop_session(tournament, fixture);
  fixture.result = std::move(result);
  fixture.entered = tournament.steered = true;
  tournament.open.erase(number);
  for (Seat seat = 0; seat < std::ssize(fixture.table); ++seat)
    tournament.entrants[fixture.table[seat]].absent &= fixture.result[seat].withdrawn;

  const std::string sides = sides_of(tournament, fixture);
  Act act =
      about_game("score",
                 is_correction ? fmt::format("corrects {} to {}", game, sides)
                               : fmt::format("enters the result of game {}: {}", number + 1, sides),
                 tournament, number);
  act.fields["before"] = before;
  if (!is_correction) act.settled = number;
  return act;
}

Act replay(Tournament& tournament, int number) {
  check_under_way(tournament);
  const std::string game = game_called(tournament, number);
  if (const Fixture& old = tournament.fixtures[number]; !old.settled() && old.session.empty())
    throw Refusal(error::not_started, game + " has yet to begin");
  for (const int entrant : tournament.fixtures[number].table)
    check_not_withdrawn(tournament.entrants[entrant]);
  make_way_for(tournament, number, {});

  const Json before = pairing_of(tournament, number);
  Fixture& fixture = pin(tournament, number);
  drop_session(tournament, fixture);
  fixture.result.clear();
  fixture.entered = false;
  ++fixture.replays;
  if (number < tournament.begun) tournament.open.insert(number);
  for (const int entrant : fixture.table) tournament.entrants[entrant].absent = false;
  tournament.steered = true;
  Act act = about_game("replay", fmt::format("has {} played again", game), tournament, number);
  act.fields["before"] = before;
  return act;
}

}  // namespace gridhall::acts
