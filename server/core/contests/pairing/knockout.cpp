#include "server/core/contests/pairing/knockout.hpp"

#include <cmath>
#include <map>

#include "server/core/contests/pairing/rounds.hpp"

namespace gridhall::contest {
namespace {

struct MatchTally {
  Match match;
  /// The first entrant's.
  double spread = 0;
  bool has_open_game = false;
};

void add_game(MatchTally& tally, const Fixture& fixture) {
  Match& match = tally.match;
  if (match.games++ == 0) {
    match = {fixture.round, fixture.match, fixture.table, {}, 1};
    match.points.resize(fixture.table.size());
  }
  tally.has_open_game |= !fixture.settled();
  if (!fixture.settled() || fixture.is_bye()) return;
  const Seat first = fixture.table[0] == match.entrants[0] ? 0 : 1;
  match.points[0] += points_of(fixture.result, first);
  match.points[1] += points_of(fixture.result, 1 - first);
  tally.spread += spread_of(fixture.result, first);
}

std::optional<int> winner_of(const Plan& plan, const MatchTally& tally) {
  const Match& match = tally.match;
  if (tally.has_open_game) return std::nullopt;
  if (match.entrants.size() == 1) return match.entrants[0];
  const auto leader = [&](double lead) { return match.entrants[lead > 0 ? 0 : 1]; };
  const double lead = match.points[0] - match.points[1];
  const int games_left = std::max(plan.games * plan.legs() - match.games, 0);
  if (std::abs(lead) > games_left) return leader(lead);
  if (games_left > 0) return std::nullopt;
  if (tally.spread != 0) return leader(tally.spread);
  if (match.games < (plan.games + tie_breaks) * plan.legs()) return std::nullopt;
  return leader(seed_of(plan, match.entrants[1]) - seed_of(plan, match.entrants[0]));
}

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
    add_game(tallies[{fixture.round, fixture.match}], fixture);
  std::vector<Match> matches;
  for (auto& [place, tally] : tallies) {
    tally.match.winner = winner_of(plan, tally);
    matches.push_back(std::move(tally.match));
  }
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
