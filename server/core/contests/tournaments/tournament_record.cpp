#include "server/core/contests/tournaments/tournament_record.hpp"

namespace gridhall {
namespace {

std::string write_fixture(const contest::Fixture& fixture) {
  Json result = Json::array();
  for (const auto& [score, withdrawn] : fixture.result) result.push_back({score, withdrawn});
  Json stored{fixture.round, fixture.table, fixture.deal, fixture.session, result};
  Json unusual;
  if (fixture.match != 0) unusual["match"] = fixture.match;
  if (fixture.worth != 1) unusual["worth"] = fixture.worth;
  if (fixture.pinned) unusual["pinned"] = true;
  if (fixture.paused) unusual["paused"] = true;
  if (fixture.entered) unusual["entered"] = true;
  if (fixture.replays != 0) unusual["replays"] = fixture.replays;
  if (!fixture.added_ms.empty()) unusual["added_ms"] = fixture.added_ms;
  if (!unusual.is_null()) stored.push_back(std::move(unusual));
  return to_line(stored);
}

contest::Fixture read_fixture(const std::string& text) {
  const Json stored = Json::parse(text);
  contest::Fixture fixture{stored.at(0), stored.at(1), stored.at(2), stored.at(3)};
  for (const Json& standing : stored.at(4))
    fixture.result.push_back({standing.at(0), standing.at(1)});
  if (stored.size() == 5) return fixture;
  const Json& unusual = stored.at(5);
  fixture.match = unusual.value("match", 0);
  fixture.worth = unusual.value("worth", 1.0);
  fixture.pinned = unusual.value("pinned", false);
  fixture.paused = unusual.value("paused", false);
  fixture.entered = unusual.value("entered", false);
  fixture.replays = unusual.value("replays", 0);
  fixture.added_ms = unusual.value("added_ms", fixture.added_ms);
  return fixture;
}

Items stored_entrants(const std::vector<Entrant>& entrants) {
  Items stored;
  for (const Entrant& entrant : entrants)
    stored.add_list(stored_seat(entrant.seat), entrant.withdrawn, entrant.absent, entrant.drafted);
  return stored;
}

std::vector<Entrant> entrants_from(const Json& stored) {
  std::vector<Entrant> entrants;
  for (const Json& each : stored) {
    entrants.push_back(
        {seat_from(each.at(0)), each.at(1), each.at(2), each.size() > 3 && each[3] == true});
  }
  return entrants;
}

/// What the first release's records lack.
void write_direction(Members& stored, const Tournament& tournament) {
  stored.add("hill_rounds", tournament.plan.hill_rounds)
      .add("games", tournament.plan.games)
      .add("seeds", Json(tournament.plan.seeds))
      .add("seeded_by_rating", tournament.seeded_by_rating)
      .add("ranking", Json(tournament.ranking))
      .add("directors", Json(tournament.directors))
      .add("applicants", stored_entrants(tournament.applicants))
      .add("expected", Json(tournament.expected))
      .add("hold", tournament.hold)
      .add("paused", tournament.paused)
      .add("steered", tournament.steered)
      .add("redraw_due", tournament.redraw_due)
      .add("dropped", Json(tournament.dropped))
      .add("acts", tournament.acts)
      .add("fixtures", std::ssize(tournament.fixtures))
      .add("begun", tournament.begun);
}

void read_direction(const Json& stored, Tournament& tournament) {
  const auto read = [&stored](const char* name, auto& member) {
    if (const Json* value = member_of(stored, name)) value->get_to(member);
  };
  read("hill_rounds", tournament.plan.hill_rounds);
  read("games", tournament.plan.games);
  read("seeds", tournament.plan.seeds);
  read("seeded_by_rating", tournament.seeded_by_rating);
  read("ranking", tournament.ranking);
  read("directors", tournament.directors);
  tournament.applicants = entrants_from(stored.value("applicants", Json::array()));
  read("expected", tournament.expected);
  read("hold", tournament.hold);
  read("paused", tournament.paused);
  read("steered", tournament.steered);
  read("redraw_due", tournament.redraw_due);
  read("dropped", tournament.dropped);
  read("acts", tournament.acts);
}

void read_fixtures(const TournamentRow& row, const Json& stored, Tournament& tournament) {
  // The store may have more, of a round that was taken back.
  const auto count = stored.value("fixtures", std::ssize(row.fixtures));
  const auto begun = optional_at<int>(stored, "begun");
  for (const auto& [number, text] : row.fixtures) {
    if (number >= count) break;
    const contest::Fixture& fixture = tournament.fixtures.emplace_back(read_fixture(text));
    if (begun ? number >= *begun : !fixture.settled() && fixture.session.empty()) continue;
    if (!fixture.settled()) tournament.open.insert(tournament.begun);
    ++tournament.begun;
  }
}

}  // namespace

TournamentRow save_tournament(Tournament& tournament, Time now, std::size_t most) {
  Members stored;
  stored.add("name", tournament.name)
      .add("organiser", tournament.organiser)
      .add("code", tournament.code)
      .add("game", tournament.terms.game)
      .add("seats", tournament.terms.seats)
      .add("options", tournament.terms.options)
      .add("format", format_name(tournament.plan.format))
      .add("rounds", tournament.plan.rounds)
      .add("paired", tournament.plan.paired)
      .add("size", tournament.size)
      .add("seed", tournament.seed.hex())
      .add("reason", tournament.reason)
      .add("round", tournament.round)
      .add("entrants", stored_entrants(tournament.entrants));
  write_direction(stored, tournament);

  TournamentRow row{tournament.id, tournament.serial, tournament.status, now};
  row.acts = std::exchange(tournament.unsaved_acts, {});
  std::set<int>& unsaved = tournament.unsaved_fixtures;
  while (!unsaved.empty() && !(tournament.is_saving_schedule && row.fixtures.size() == most)) {
    const int number = unsaved.extract(unsaved.begin()).value();
    row.fixtures[number] = write_fixture(tournament.fixtures[number]);
  }
  tournament.is_saving_schedule = !unsaved.empty();
  if (tournament.is_saving_schedule) stored.add("half_scheduled", true);
  row.record = stored.object();
  return row;
}

Tournament read_tournament(const TournamentRow& row) {
  const Json stored = Json::parse(row.record);
  Tournament tournament{.id = row.id,
                        .serial = row.serial,
                        .name = stored.at("name"),
                        .organiser = stored.at("organiser"),
                        .code = stored.at("code"),
                        .terms = {stored.at("game"), stored.at("seats"), stored.at("options")},
                        .plan = {format_named(text_at(stored, "format")), stored.at("seats"),
                                 stored.at("rounds"), stored.at("paired")},
                        .size = stored.at("size"),
                        .seed = Seed::from_hex(text_at(stored, "seed")).value(),
                        .status = row.status,
                        .reason = stored.at("reason"),
                        .round = stored.at("round"),
                        .entrants = entrants_from(stored.at("entrants"))};
  read_direction(stored, tournament);
  // If not, the same schedule is worked out again.
  if (!stored.contains("half_scheduled")) read_fixtures(row, stored, tournament);
  return tournament;
}

}  // namespace gridhall
