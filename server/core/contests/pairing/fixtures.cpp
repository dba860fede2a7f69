#include "server/core/contests/pairing/fixtures.hpp"

#include <bit>
#include <cmath>

#include "server/core/contests/pairing/knockout.hpp"
#include "server/core/contests/pairing/rounds.hpp"
#include "server/core/contests/pairing/swiss.hpp"

namespace gridhall::contest {
namespace {

std::vector<Fixture> whole_schedule(const Plan& plan, int entrants) {
  const auto one_cycle = plan.format == Format::gauntlet ? gauntlet : round_robin;
  std::vector<Fixture> fixtures;
  fixtures.reserve(plan.most_games(entrants));
  for (int cycle = 0, round = 0, deal = 0; cycle < plan.rounds_for(entrants); ++cycle) {
    for (const Round& tables : one_cycle(entrants, plan.seats, cycle)) {
      std::vector<Sitting> sittings;
      for (const Table& table : tables) sittings.push_back(sitting_of(table, plan.legs()));
      deal = lay_out(std::move(sittings), ++round, deal, fixtures);
    }
  }
  return fixtures;
}

/// The round after `fixtures`: the `sittings` that are settled on, and tables for those `present`.
std::vector<Fixture> next_swiss_round(const Plan& plan, const std::vector<bool>& present,
                                      const std::vector<Fixture>& fixtures,
                                      std::vector<Sitting> sittings = {}) {
  const int entrants = static_cast<int>(present.size());
  const int played = fixtures.empty() ? 0 : fixtures.back().round;
  const int rounds_left = plan.rounds_for(entrants) - played;
  if (rounds_left <= 0) return {};
  std::vector<int> ranked;
  for (const Score& score : scores_of(entrants, fixtures)) {
    if (present[score.entrant]) ranked.push_back(score.entrant);
  }
  if (ranked.size() < 2 && sittings.empty()) return {};

  const int seats = std::min(plan.seats, static_cast<int>(ranked.size()));
  const Round tables =
      seats < 2 ? Round(ranked.size(), ranked)
      : rounds_left <= plan.hill_rounds
          ? king_of_the_hill(ranked, entrants, seats, fixtures)
          : swiss_round(ranked, entrants, seats, rounds_left - plan.hill_rounds, fixtures);
  for (const Table& table : tables)
    sittings.push_back(sitting_of(table, plan.paired && seats > 1 ? seats : plan.legs()));
  std::ranges::stable_sort(sittings, {}, [](const Sitting& each) { return each[0].is_bye(); });
  std::vector<Fixture> round;
  lay_out(std::move(sittings), played + 1, last_deal(fixtures), round);
  return round;
}

/// Best first, and those who are level keep their order and share a rank.
void rank_by(std::vector<Score>& scores, const auto& merit) {
  std::ranges::stable_sort(scores, std::greater(), merit);
  for (int place = 0; place < std::ssize(scores); ++place) {
    const bool level = place > 0 && merit(scores[place]) == merit(scores[place - 1]);
    scores[place].rank = level ? scores[place - 1].rank : place + 1;
  }
}

}  // namespace

int Plan::rounds_for(int entrants) const {
  if (rounds != 0) return rounds;
  if (is_scheduled()) return 1;
  if (!seeds.empty()) entrants = static_cast<int>(seeds.size());
  const auto to_find_a_winner =
      static_cast<int>(std::bit_width(static_cast<unsigned>(entrants - 1)));
  if (format == Format::knockout) return to_find_a_winner;
  // One more sorts out the places behind.
  return std::max(1, std::min(to_find_a_winner + 1, entrants - 1)) + hill_rounds;
}

std::int64_t Plan::most_games(int entrants) const {
  // Everyone but the winner loses a match, and fewer than that have a bye.
  if (format == Format::knockout)
    return std::int64_t{entrants} * ((games + tie_breaks) * legs() + 1);
  // A pattern of tables covers at least one new distance for each seat after the first.
  const std::int64_t patterns = (entrants / 2 + seats - 2) / (seats - 1);
  const std::int64_t in_a_round = format == Format::swiss      ? (entrants + seats - 1) / seats
                                  : format == Format::gauntlet ? entrants - 1
                                  : seats == 2                 ? entrants * (entrants - 1) / 2
                                                               : entrants * patterns;
  return in_a_round * rounds_for(entrants) * legs();
}

std::vector<Score> scores_of(int entrants, const std::vector<Fixture>& fixtures) {
  std::vector<Score> scores(entrants);
  for (int entrant = 0; entrant < entrants; ++entrant) scores[entrant].entrant = entrant;
  for (const Fixture& fixture : fixtures) {
    for (Seat seat = 0; seat < std::ssize(fixture.result); ++seat) {
      Score& score = scores[fixture.table[seat]];
      if (fixture.is_bye()) {
        ++score.byes;
        score.points += fixture.worth;
        continue;
      }
      score.points += points_of(fixture.result, seat);
      score.spread += spread_of(fixture.result, seat);
      score.tally.add(fixture.result, seat);
      score.forfeits += fixture.result[seat].withdrawn ? 1 : 0;
    }
  }
  // Thirds and sevenths add up differently in different orders.
  for (Score& score : scores) {
    score.points = std::round(score.points * 1000) / 1000;
    score.spread = std::round(score.spread * 1000) / 1000;
  }
  rank_by(scores, [](const Score& score) { return std::pair(score.points, score.spread); });
  return scores;
}

std::vector<Score> standings_of(const Plan& plan, int entrants,
                                const std::vector<Fixture>& fixtures) {
  std::vector<Score> scores = scores_of(entrants, fixtures);
  if (plan.format != Format::knockout) return scores;
  const std::vector<int> reached = rounds_reached(plan, entrants, fixtures);
  rank_by(scores, [&](const Score& score) { return reached[score.entrant]; });
  return scores;
}

std::vector<Fixture> further_fixtures(const Plan& plan, const std::vector<bool>& present,
                                      const std::vector<Fixture>& fixtures) {
  if (plan.format == Format::knockout) return further_knockout(plan, fixtures);
  if (plan.format == Format::swiss) return next_swiss_round(plan, present, fixtures);
  if (!fixtures.empty()) return {};
  return whole_schedule(plan, static_cast<int>(present.size()));
}

void redraw_swiss(const Plan& plan, std::vector<bool> present, std::vector<Fixture>& fixtures,
                  int first) {
  std::vector<Sitting> kept = take_sittings(fixtures, first);
  std::erase_if(kept, [&](const Sitting& sitting) {
    const auto is_present = [&](int entrant) -> bool { return present[entrant]; };
    return std::ranges::none_of(sitting, &Fixture::settled) &&
           (std::ranges::none_of(sitting, &Fixture::pinned) ||
            !std::ranges::all_of(sitting[0].table, is_present));
  });
  for (const Sitting& sitting : kept) {
    for (const int entrant : sitting[0].table) present[entrant] = false;
  }
  for (Fixture& fixture : next_swiss_round(plan, present, fixtures, std::move(kept)))
    fixtures.push_back(std::move(fixture));
}

}  // namespace gridhall::contest
