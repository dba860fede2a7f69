#include "server/core/contests/tournaments/tournament_view.hpp"

#include "server/core/contests/pairing/knockout.hpp"

namespace gridhall {
namespace {

Json names_at(const Tournament& tournament, const contest::Table& table) {
  Json names = Json::array();
  for (const int entrant : table) names.push_back(tournament.entrants[entrant].seat.name);
  return names;
}

Json bracket_of(const Tournament& tournament) {
  Json bracket = Json::array();
  for (const contest::Match& match : matches_of(tournament.plan, tournament.fixtures)) {
    Json& line = bracket.emplace_back();
    line["round"] = match.round;
    line["match"] = match.number;
    line["names"] = names_at(tournament, match.entrants);
    line["entrants"] = match.entrants;
    for (const int entrant : match.entrants)
      line["seeds"].push_back(seed_of(tournament.plan, entrant));
    line["points"] = match.points;
    if (match.winner) line["winner"] = match.winner == match.entrants[0] ? 0 : 1;
  }
  return bracket;
}

void add_direction(Json& view, const Tournament& tournament) {
  view["acts"] = tournament.acts;
  Json& directors = view["directors"] = Json::array();
  for (const auto& [player, name] : tournament.directors) directors.push_back(name);
  if (tournament.plan.hill_rounds != 0) view["king_of_the_hill"] = tournament.plan.hill_rounds;
  if (tournament.plan.format == contest::Format::knockout) {
    view["games"] = tournament.plan.games;
    view["bracket"] = bracket_of(tournament);
  }
  if (tournament.status != Status::playing) return;
  if (tournament.awaiting != Awaiting::nothing) view["awaiting"] = awaited_command(tournament);
  if (tournament.has_next_round()) view["next_round"] = tournament.round + 1;
  for (const Entrant& applicant : tournament.applicants)
    view["applicants"].push_back(applicant.seat.name);
}

std::string_view status_of(const Tournament& tournament, const contest::Fixture& fixture) {
  if (fixture.settled()) return "ended";
  const bool has_session = !fixture.session.empty();
  if (fixture.paused || (tournament.paused && has_session)) return "paused";
  return has_session ? "playing" : "waiting";
}

}  // namespace

int rounds_of(const Tournament& tournament) {
  if (!tournament.plan.is_scheduled() && !tournament.entrants.empty()) {
    return tournament.plan.rounds_for(static_cast<int>(tournament.entrants.size()));
  }
  return tournament.fixtures.empty() ? 0 : tournament.fixtures.back().round;
}

Json summary_of(const Tournament& tournament) {
  Json summary{{"tournament", tournament.id},
               {"name", tournament.name},
               {"game", tournament.terms.game},
               {"format", format_name(tournament.plan.format)},
               {"status", status_name(tournament.status)},
               {"table", tournament.terms.seats},
               {"paired", tournament.plan.paired},
               {"closed", !tournament.code.empty()},
               {"entrants", tournament.entrants.size()},
               {"round", tournament.round},
               {"hold", tournament.hold},
               {"paused", tournament.paused}};
  if (tournament.status == Status::ended) summary["reason"] = tournament.reason;
  return summary;
}

Json standings_of(const Tournament& tournament, const std::vector<bool>& online) {
  Json view = summary_of(tournament);
  view["rounds"] = rounds_of(tournament);
  view["options"] = tournament.terms.options;
  add_direction(view, tournament);
  Json& lines = view["standings"] = Json::array();
  for (const contest::Score& score : contest::standings_of(
           tournament.plan, static_cast<int>(tournament.entrants.size()), tournament.fixtures)) {
    const Entrant& entrant = tournament.entrants[score.entrant];
    Json& line = lines.emplace_back();
    line["rank"] = score.rank;
    line["name"] = entrant.seat.name;
    line["points"] = score.points;
    line["spread"] = score.spread;
    line["wins"] = score.tally.wins;
    line["draws"] = score.tally.draws;
    line["losses"] = score.tally.losses;
    line["byes"] = score.byes;
    line["forfeits"] = score.forfeits;
    line["bot"] = !entrant.seat.bot.empty();
    line["withdrawn"] = entrant.withdrawn;
    line["absent"] = entrant.absent;
    if (entrant.drafted) line["drafted"] = true;
    line["entrant"] = score.entrant;
    if (!online.empty()) line["online"] = static_cast<bool>(online[score.entrant]);
  }
  return view;
}

Json pairing_of(const Tournament& tournament, int number) {
  const contest::Fixture& fixture = tournament.fixtures[number];
  Json pairing{{"round", fixture.round}};
  if (!fixture.session.empty()) pairing["session"] = fixture.session;
  pairing["names"] = names_at(tournament, fixture.table);
  pairing["entrants"] = fixture.table;
  pairing["number"] = number + 1;
  pairing["status"] = status_of(tournament, fixture);
  if (tournament.plan.format == contest::Format::knockout) pairing["match"] = fixture.match;
  if (fixture.entered) pairing["entered"] = true;
  if (fixture.replays != 0) pairing["replays"] = fixture.replays;
  if (fixture.is_bye()) {
    pairing["worth"] = fixture.worth;
    return pairing;
  }
  for (Seat seat = 0; seat < std::ssize(fixture.result); ++seat) {
    pairing["scores"].push_back(fixture.result[seat].score);
    pairing["points"].push_back(contest::points_of(fixture.result, seat));
    pairing["forfeited"].push_back(fixture.result[seat].withdrawn);
  }
  return pairing;
}

std::string_view awaited_command(const Tournament& tournament) {
  return tournament.awaiting == Awaiting::start ? "start" : "finish";
}

}  // namespace gridhall
