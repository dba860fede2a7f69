#include "engine/scrabble/tactician/appraisal.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/champion/playout.hpp"
#include "engine/scrabble/tactician/tactics.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble {
namespace {

/// With a model that has only one forecast, and gives this for it after any turn but a pass.
View with_constant(View view, Tactics::Weights Tactics::Forecasts::*forecast, std::int64_t value) {
  constexpr int flag = 1024;
  Tactics tactics;
  for (Tactics::Forecasts& forecasts : tactics.by_case) {
    for (int kept = 0; kept < rack_size; ++kept) {
      (forecasts.*forecast)[feature_number("kept." + std::to_string(kept))] =
          static_cast<std::int32_t>(value * Tactics::divisor / flag);
    }
  }
  view.rules.tactics = std::make_shared<Tactics>(tactics);
  return view;
}

Outcome played_out(const View& view, int least_bag = rack_size) {
  Meter meter;
  const Budget budget(meter, 0);
  Random random{Seed{}};
  const Guess guess = Guesser(view, random, budget).next();
  return Playout(view, best_moves(view).front()).run(guess, least_bag, budget);
}

TEST(Appraisal, WithNoWeightsIsTheUsual) {
  const View view = with_constant(game_with_bag(40, 1).view(), &Tactics::Forecasts::edge, 0);
  const Appraisal appraisal = appraise(view, Leave(), Leave());
  EXPECT_EQ(appraisal.edge, 0);
  EXPECT_EQ(appraisal.deviation, usual_prospect(view.bag_size).deviation);
}

TEST(Appraisal, StaysWithinBoundsWhateverTheWeights) {
  const View view = game_with_bag(40, 1).view();
  const Equity usual = usual_prospect(view.bag_size).deviation;
  for (const int weight : {-Tactics::max_weight, Tactics::max_weight}) {
    View wild = view;
    Tactics tactics;
    std::ranges::fill(tactics.by_case[Tactics::case_of(view)].edge, weight);
    std::ranges::fill(tactics.by_case[Tactics::case_of(view)].variance, weight);
    wild.rules.tactics = std::make_shared<Tactics>(tactics);
    const auto [edge, deviation] = appraise(wild, {view.rack}, Leave());
    EXPECT_EQ(std::abs(edge), 100 * one_point);
    EXPECT_THAT(deviation, testing::AllOf(testing::Gt(usual / 3), testing::Lt(usual * 3)));
  }
}

TEST(Appraisal, GivesAPlayoutItsEdge) {
  for (const int seats : {2, 3}) {
    const View view = game_with_bag(60, 1, seats).view();
    const auto outcome_with = [&](Equity edge) {
      return played_out(with_constant(view, &Tactics::Forecasts::edge, edge));
    };
    EXPECT_EQ(outcome_with(10 * one_point).lead - outcome_with(0).lead, 10 * one_point);
    EXPECT_GT(outcome_with(10 * one_point).chance, outcome_with(0).chance);
  }
}

TEST(Appraisal, CountsAgainstAPlayoutThatStopsAfterTheReply) {
  // The first move leaves one tile, and the reply takes it.
  View view = game_with_bag(7, 0).view();
  for (int seed = 1; view.bag_size != Playout(view, best_moves(view).front()).tiles_drawn() + 1;) {
    view = game_with_bag(7, seed++).view();
  }
  const auto lead_with = [&](Equity edge) {
    return played_out(with_constant(view, &Tactics::Forecasts::edge, edge), 0).lead;
  };
  EXPECT_EQ(lead_with(10 * one_point) - lead_with(0), -10 * one_point);
}

TEST(Appraisal, OfAWildPositionHurtsTheLeaderAndHelpsTheTrailer) {
  View view = game_with_bag(60, 1).view();
  const auto gain_from_wildness = [&](int lead) {
    view.score = view.opponents.front().score + lead;
    const auto variance = &Tactics::Forecasts::variance;
    return played_out(with_constant(view, variance, Tactics::usual_variance)).chance -
           played_out(with_constant(view, variance, 0)).chance;
  };
  EXPECT_LT(gain_from_wildness(200), 0);
  EXPECT_GT(gain_from_wildness(-200), 0);
}

}  // namespace
}  // namespace gridhall::scrabble
