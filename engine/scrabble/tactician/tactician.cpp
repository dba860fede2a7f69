#include "engine/scrabble/tactician/tactician.hpp"

#include "engine/scrabble/tactician/appraisal.hpp"
#include "engine/scrabble/tactician/features.hpp"

namespace gridhall::scrabble {
namespace {

/// Near the end, equity says less about a move.
constexpr Shortlists tactical_shortlists{{{4, 6}, {8, 12}, {12, 20}, {10, 18}}};

/// The equity that is worth giving for 1,000 less of variance. A leader pays, and a trailer is
/// paid: with a lead L and a deviation D, the chance of winning stays the same at L / 2D² for each.
Equity price_of_risk(const View& view, Equity best_equity) {
  const auto [mean, deviation] = usual_prospect(view.bag_size - rack_size / 2);
  int highest = view.opponents.empty() ? view.score : view.opponents.front().score;
  for (const View::Opponent& opponent : view.opponents) highest = std::max(highest, opponent.score);
  const Equity lead = (view.score - highest) * one_point + best_equity - mean;
  // Once a game is as good as decided, it still plays for points.
  const Equity limit = deviation * 3 / 2;
  return 1000 * std::clamp(lead, -limit, limit) * one_point * one_point /
         (2 * deviation * deviation);
}

}  // namespace

std::vector<ValuedMove> shortlisted_moves(const View& view, const Shortlists& shortlists) {
  const auto [count, points] = shortlists[static_cast<int>(stage_of(view))];
  return best_moves(view, count, points * one_point);
}

std::vector<Forecast> forecasts(const View& view, std::span<const ValuedMove> moves) {
  const Tactics::Forecasts& weights = tactics_for(view.rules).by_case[Tactics::case_of(view)];
  tactician::MoveSurvey survey(view);
  std::vector<Forecast> found;
  found.reserve(moves.size());
  for (const ValuedMove& move : moves) {
    const tactician::Features features = features_of(survey.after(move));
    found.push_back({Tactics::sum(weights.gain, features), Tactics::sum(weights.risk, features)});
  }
  return found;
}

Move tactician_move(const View& view) {
  const std::vector<ValuedMove> moves = shortlisted_moves(view, tactical_shortlists);
  if (moves.size() == 1) return moves.front().move;
  const Equity price = price_of_risk(view, moves.front().equity);
  std::vector<Equity> worths;
  for (const auto& [gain, risk] : forecasts(view, moves)) {
    worths.push_back(moves[worths.size()].equity + gain - risk * price / 1000);
  }
  return moves[std::ranges::max_element(worths) - worths.begin()].move;
}

}  // namespace gridhall::scrabble
