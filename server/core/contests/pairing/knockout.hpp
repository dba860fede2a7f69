#pragma once

#include <optional>

#include "server/core/contests/pairing/fixtures.hpp"

// A knockout, whose bracket follows from its fixtures.
namespace gridhall::contest {

/// How many more deals a match gets if it is level on points and on spread.
inline constexpr int tie_breaks = 2;

/// All that two entrants play in one round, or a bye.
struct Match {
  int round = 0;
  /// From 0, down the bracket. Its winner goes to match `number / 2` of the next round.
  int number = 0;
  /// As they sat in its first game.
  Table entrants;
  std::vector<double> points;
  int games = 0;
  std::optional<int> winner;
};

/// From 1.
int seed_of(const Plan& plan, int entrant);

/// By round and number. A match is won on points, then forfeits, spread, tie-breaks and seed.
std::vector<Match> matches_of(const Plan& plan, const std::vector<Fixture>& fixtures);

/// When all `fixtures` are settled: one more deal of each undecided match, or else the next round.
std::vector<Fixture> further_knockout(const Plan& plan, const std::vector<Fixture>& fixtures);

/// For each entrant, the round that they have reached, which for the winner is one past the final.
std::vector<int> rounds_reached(const Plan& plan, int entrants,
                                const std::vector<Fixture>& fixtures);

}  // namespace gridhall::contest
