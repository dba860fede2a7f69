#include "server/core/contests/pairing/knockout.hpp"

#include <cmath>
#include <map>

#include "server/core/contests/pairing/rounds.hpp"

namespace gridhall::contest {
namespace {

/// Follows one match, game by game. Once it is decided, no later game counts: there may be some, if
/// a result has been corrected.
struct MatchTally {
  void add(const Plan& plan, const Fixture& fixture) {
    if (match.games == 0) {
      match = {fixture.round, fixture.match, fixture.table};
      match.points.resize(fixture.table.size());
    }
    if (match.winner) return;
    ++match.games;
    has_open_game |= !fixture.settled();
    if (!fixture.settled()) return;
    if (fixture.is_bye()) return void(match.winner = fixture.table[0]);

    const Seat first = fixture.table[0] == match.entrants[0] ? 0 : 1;
    const std::vector<Standing>& result = fixture.result;
    match.points[0] += points_of(result, first);
    match.points[1] += points_of(result, 1 - first);
    fewer_forfeits += (result[1 - first].withdrawn ? 1 : 0) - (result[first].withdrawn ? 1 : 0);
    spread += spread_of(result, first);
    if (has_open_game || match.games % plan.legs() != 0) return;
    if (const double lead = decisive_lead(plan); lead != 0)
      match.winner = match.entrants[lead > 0 ? 0 : 1];
  }

  /// The first entrant's, or 0 if they must play on.
  double decisive_lead(const Plan& plan) const {
    const double lead = match.points[0] - match.points[1];
    const int games_left = std::max(plan.games * plan.legs() - match.games, 0);
    if (std::abs(lead) > games_left) return lead;
    if (games_left > 0) return 0;
    // A forfeit adds no spread, so it would protect a lead.
    if (fewer_forfeits != 0) return fewer_forfeits;
    if (spread != 0) return spread;
    if (match.games < (plan.games + tie_breaks) * plan.legs()) return 0;
    return seed_of(plan, match.entrants[1]) - seed_of(plan, match.entrants[0]);
  }

  Match match;
  // Both are the first entrant's.
  int fewer_forfeits = 0;
  double spread = 0;
  bool has_open_game = false;
};

/// The best two seeds can meet only in the final, the best four only in the semi-finals, and so on.
/// That leaves any byes to the best.
Round first_round(const std::vector<int>& seeds) {
  std::vector<std::size_t> places{0};
  while (places.size() < seeds.size()) {
    std::vector<std::size_t> doubled;
    for (const std::size_t place : places)
      doubled.insert(doubled.end(), {place, 2 * places.size() - 1 - place});
    places = std::move(doubled);
  }
  Round round(places.size() / 2);
  for (std::size_t line = 0; line < 2 * round.size(); ++line) {
    if (places[line] < seeds.size()) round[line / 2].push_back(seeds[places[line]]);
  }
  return round;
}

Round round_after(const Plan& plan, std::span<const Match> decided) {
  Round round(decided.size() / 2);
  for (std::size_t line = 0; line < 2 * round.size(); ++line)
    round[line / 2].push_back(decided[line].winner.value());
  for (Table& table : round)
    std::ranges::sort(table, {}, [&](int entrant) { return seed_of(plan, entrant); });
  return round;
}

Sitting deal_of(const Plan& plan, const Table& table, int match) {
  Sitting sitting = sitting_of(table, table.size() == 1 ? 1 : plan.legs());
  for (Fixture& fixture : sitting) {
    fixture.match = match;
    if (fixture.is_bye()) fixture.worth = 0;
  }
  return sitting;
}

}  // namespace

int seed_of(const Plan& plan, int entrant) {
  return static_cast<int>(std::ranges::find(plan.seeds, entrant) - plan.seeds.begin()) + 1;
}

std::vector<Match> matches_of(const Plan& plan, const std::vector<Fixture>& fixtures) {
  std::map<std::pair<int, int>, MatchTally> tallies;
  for (const Fixture& fixture : fixtures)
    tallies[{fixture.round, fixture.match}].add(plan, fixture);
  std::vector<Match> matches;
  matches.reserve(tallies.size());
  for (auto& [place, tally] : tallies) matches.push_back(std::move(tally.match));
  return matches;
}

std::vector<Fixture> further_knockout(const Plan& plan, const std::vector<Fixture>& fixtures) {
  int round = fixtures.empty() ? 0 : fixtures.back().round;
  std::vector<Match> latest = matches_of(plan, fixtures);
  std::erase_if(latest, [round](const Match& match) { return match.round != round; });

  std::vector<Sitting> sittings;
  for (const Match& match : latest) {
    if (!match.winner)
      sittings.push_back(deal_of(plan, rotated(match.entrants, match.games), match.number));
  }
  if (sittings.empty()) {
    for (const Table& table : round++ == 0 ? first_round(plan.seeds) : round_after(plan, latest))
      sittings.push_back(deal_of(plan, table, static_cast<int>(sittings.size())));
  }
  std::vector<Fixture> further;
  lay_out(std::move(sittings), round, last_deal(fixtures), further);
  return further;
}

std::vector<int> rounds_reached(const Plan& plan, int entrants,
                                const std::vector<Fixture>& fixtures) {
  std::vector<int> reached(entrants);
  for (const Match& match : matches_of(plan, fixtures)) {
    for (const int entrant : match.entrants)
      reached[entrant] = match.round + (entrant == match.winner ? 1 : 0);
  }
  return reached;
}

}  // namespace gridhall::contest
