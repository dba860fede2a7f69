#pragma once

#include <map>
#include <string>

#include "engine/scrabble/champion/plan.hpp"
#include "engine/scrabble/champion/playout.hpp"

namespace gridhall::scrabble {

/// What is known of one move from one of the plan's trials.
struct Findings {
  /// What was expected before any playout.
  Outcome prior;
  /// One for each of the first so many guesses.
  std::vector<Outcome> results;
  /// With few tiles in the bag, guesses repeat. This has the first round of each.
  std::map<std::string, std::size_t> first_rounds;
};

/// A move in a race.
struct Runner {
  ValuedMove move;
  Playout playout;
  /// For the quick trial and the dear one. If the plan has no dear one, its prior stands.
  std::array<Findings, 2> findings;
};

/// With `tactician`'s forecasts as their priors.
std::vector<Runner> runners_for(const View& view, const std::vector<ValuedMove>& moves,
                                const Plan& plan);

/// How far one runner is behind another.
struct Deficit {
  Outcome mean;
  /// Of that mean's worth, by trial.
  std::array<std::int64_t, 2> variances{};
};

/// Over the rounds that both ran. Their luck was the same in each, so most of it cancels.
Deficit deficit_of(const Runner& runner, const Runner& leader, const Plan& plan,
                   std::int64_t point_worth);

/// What its own playouts say.
Outcome outcome_of(const Runner& runner, const Plan& plan);

}  // namespace gridhall::scrabble
