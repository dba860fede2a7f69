#include "engine/scrabble/tactician/appraisal.hpp"

#include <cmath>

#include "engine/scrabble/tactician/tactics.hpp"

namespace gridhall::scrabble {
namespace {

/// As `equity` plays in English.
constexpr Equity usual_turn = 42 * one_point;
constexpr Equity variance_of_endgame = 1200 * one_point * one_point;
constexpr Equity variance_for_each_tile = 94 * one_point * one_point;

/// A model may be anyone's file, and the position unlike any that it was trained on.
constexpr Equity most_edge = 100 * one_point;
constexpr std::int64_t least_variance_share = Tactics::usual_variance / 5;
constexpr std::int64_t most_variance_share = Tactics::usual_variance * 5;

Equity deviation_with(int bag_size, std::int64_t share) {
  const Equity usual = variance_of_endgame + variance_for_each_tile * std::max(bag_size, 0);
  const Equity variance = usual * share / Tactics::usual_variance;
  return static_cast<Equity>(std::sqrt(variance));
}

}  // namespace

Prospect usual_prospect(int bag_size, int players) {
  return {usual_turn / players, deviation_with(bag_size, Tactics::usual_variance)};
}

Appraisal appraise(const View& view, const Leave& mover, const Leave& next) {
  return appraise(view, features_of(tactician::aftermath_of_turn(view, mover, next)));
}

Appraisal appraise(const View& view, const tactician::Features& features) {
  const Tactics::Forecasts& weights = tactics_for(view.rules).by_case[Tactics::case_of(view)];
  const std::int64_t share = Tactics::usual_variance + Tactics::sum(weights.variance, features);
  return {
      std::clamp(Tactics::sum(weights.edge, features), -most_edge, most_edge),
      deviation_with(view.bag_size, std::clamp(share, least_variance_share, most_variance_share))};
}

}  // namespace gridhall::scrabble
