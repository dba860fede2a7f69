#include "server/core/contests/pairing/rounds.hpp"

#include <map>
#include <set>

namespace gridhall::contest {
namespace {

using Rounds = std::vector<std::vector<Sitting>>;

/// Puts each sitting in the first round in which its entrants are free.
Rounds first_fit(const std::vector<Sitting>& earlier, const std::vector<Sitting>& later) {
  Rounds rounds;
  std::vector<std::set<int>> busy;
  for (const std::vector<Sitting>* sittings : {&earlier, &later}) {
    for (const Sitting& sitting : *sittings) {
      const Table& table = sitting.front().table;
      std::size_t round = 0;
      const auto is_busy = [&](int entrant) { return busy[round].contains(entrant); };
      while (round < rounds.size() && std::ranges::any_of(table, is_busy)) ++round;
      if (round == rounds.size()) {
        rounds.emplace_back();
        busy.emplace_back();
      }
      rounds[round].push_back(sitting);
      busy[round].insert(table.begin(), table.end());
    }
  }
  return rounds;
}

int first_movable(const std::vector<Fixture>& fixtures, int first) {
  // They are all stored again in one batch.
  constexpr int most_moved = 500;
  int movable = static_cast<int>(fixtures.size());
  const int earliest = std::max(first, movable - most_moved);
  for (int number = movable - 1; number >= earliest && !fixtures[number].pinned; --number) {
    if (number == 0 || fixtures[number - 1].round != fixtures[number].round) movable = number;
  }
  return movable;
}

}  // namespace

Sitting sitting_of(const Table& table, int legs) {
  Sitting sitting(legs);
  for (int leg = 0; leg < legs; ++leg) sitting[leg].table = rotated(table, leg);
  return sitting;
}

int last_deal(const std::vector<Fixture>& fixtures) {
  return fixtures.empty() ? 0 : std::ranges::max_element(fixtures, {}, &Fixture::deal)->deal;
}

int lay_out(std::vector<Sitting> sittings, int round, int deal, std::vector<Fixture>& fixtures) {
  std::size_t legs = 0;
  for (const Sitting& sitting : sittings) legs = std::max(legs, sitting.size());
  for (std::size_t leg = 0; leg < legs; ++leg) {
    for (int number = deal; Sitting & sitting : sittings) {
      ++number;
      if (leg >= sitting.size()) continue;
      Fixture& fixture = fixtures.emplace_back(std::move(sitting[leg]));
      fixture.round = round;
      fixture.deal = number;
    }
  }
  return deal + static_cast<int>(sittings.size());
}

std::vector<Sitting> take_sittings(std::vector<Fixture>& fixtures, int first) {
  std::map<int, Sitting> by_deal;
  for (Fixture& fixture : std::span(fixtures).subspan(first))
    by_deal[fixture.deal].push_back(std::move(fixture));
  fixtures.resize(first);
  std::vector<Sitting> sittings;
  sittings.reserve(by_deal.size());
  for (auto& [deal, sitting] : by_deal) sittings.push_back(std::move(sitting));
  return sittings;
}

std::optional<int> reschedule(std::vector<Fixture>& fixtures, int first,
                              const std::vector<Sitting>& added, const Round& brought_forward) {
  first = first_movable(fixtures, first);
  std::vector<Fixture> tail(fixtures.begin() + first, fixtures.end());
  std::vector<Sitting> moved = take_sittings(tail, 0);
  for (const Table& table : brought_forward) {
    const auto same = std::ranges::find_if(moved, [&](const Sitting& sitting) {
      return std::ranges::is_permutation(sitting[0].table, table);
    });
    if (same == moved.end()) return std::nullopt;
    moved.erase(same);
  }
  fixtures.resize(first);
  // A latecomer to an odd field can meet whoever sits out. In an even one, others must make way.
  Rounds rounds = first_fit(moved, added);
  if (Rounds other = first_fit(added, moved); other.size() < rounds.size())
    rounds = std::move(other);
  int round = fixtures.empty() ? 0 : fixtures.back().round;
  for (int deal = last_deal(fixtures); std::vector<Sitting> & sittings : rounds)
    deal = lay_out(std::move(sittings), ++round, deal, fixtures);
  return first;
}

std::vector<Sitting> latecomers_sittings(const Plan& plan, int entrants) {
  const int latecomer = entrants - 1;
  std::vector<Sitting> sittings;
  for (int cycle = 0; cycle < plan.rounds_for(entrants); ++cycle) {
    for (Round& round : gauntlet(entrants, plan.seats, cycle)) {
      Table& table = round.front();
      // In a round robin, they run a gauntlet of their own.
      if (plan.format == Format::round_robin) {
        for (int& entrant : table) entrant = (entrant + latecomer) % entrants;
      }
      if (std::ranges::count(table, latecomer) != 0)
        sittings.push_back(sitting_of(table, plan.legs()));
    }
  }
  return sittings;
}

}  // namespace gridhall::contest
