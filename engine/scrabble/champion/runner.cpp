#include "engine/scrabble/champion/runner.hpp"

#include <numeric>

namespace gridhall::scrabble {
namespace {

/// A model may be anyone's file, and the moves unlike any that it was trained on.
constexpr Equity most_gain = 60 * one_point;
/// A few rounds that agree prove little, so this many of the usual noise are added to them.
constexpr std::int64_t assumed_rounds = 6;

}  // namespace

std::vector<Runner> runners_for(const View& view, const std::vector<ValuedMove>& moves,
                                const Plan& plan) {
  const std::vector<Forecast> expected = forecasts(view, moves);
  std::vector<Runner> runners;
  runners.reserve(moves.size());
  for (const ValuedMove& move : moves) {
    const auto [gain, risk] = expected[runners.size()];
    const Forecast whole{std::clamp(gain - expected.front().gain, -most_gain, most_gain),
                         risk - expected.front().risk};
    Playout playout(view, move);
    const Outcome soon =
        playout.estimate({whole.gain * (100 - plan.lasting_gain) / 100, whole.risk});
    const Outcome later = playout.estimate(whole) - soon;
    runners.push_back({move, std::move(playout), {Findings{soon}, Findings{later}}});
  }
  return runners;
}

Deficit deficit_of(const Runner& runner, const Runner& leader, const Plan& plan,
                   std::int64_t point_worth) {
  Deficit deficit;
  for (std::size_t level = 0; level < runner.findings.size(); ++level) {
    const Findings& ahead = leader.findings[level];
    const Findings& behind = runner.findings[level];
    if (level == plan.trials.size()) {
      deficit.mean += ahead.prior - behind.prior;
      break;
    }
    const Trial& trial = plan.trials[level];
    const std::int64_t rounds = std::min(std::ssize(ahead.results), std::ssize(behind.results));
    Outcome sum;
    std::int64_t bounded_sum = 0;
    std::int64_t squares = assumed_rounds * trial.noise * trial.noise * point_worth * point_worth;
    for (std::int64_t round = 0; round < rounds; ++round) {
      const Outcome difference = ahead.results[round] - behind.results[round];
      sum += difference;
      // With some tiles and boards, a play scores so much that its square would overflow.
      const auto worth = std::clamp<std::int64_t>(difference.worth(), -2 * certain, 2 * certain);
      bounded_sum += worth;
      squares += worth * worth;
    }
    squares -= bounded_sum / std::max<std::int64_t>(rounds, 1) * bounded_sum;
    // The prior is for a game that goes on.
    const bool ends = leader.playout.goes_out() || runner.playout.goes_out();
    const int prior_weight = ends && rounds > 0 ? 0 : trial.prior_weight;
    const std::int64_t weight = rounds + prior_weight;
    deficit.mean += (sum + (ahead.prior - behind.prior) * prior_weight) / weight;
    deficit.variances[level] = squares / (rounds + assumed_rounds) / weight;
  }
  return deficit;
}

Outcome outcome_of(const Runner& runner, const Plan& plan) {
  const auto sum = [](const Findings& findings) {
    return std::accumulate(findings.results.begin(), findings.results.end(), Outcome());
  };
  const Findings& quick = runner.findings.front();
  const Findings& dear = runner.findings.back();
  Outcome outcome = quick.results.empty() ? quick.prior : sum(quick) / std::ssize(quick.results);
  outcome += sum(dear) / (std::ssize(dear.results) + plan.trials.back().prior_weight);
  outcome.chance = std::clamp<Chance>(outcome.chance, 0, certain);
  return outcome;
}

}  // namespace gridhall::scrabble
