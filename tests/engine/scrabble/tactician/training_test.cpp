#include "engine/scrabble/tactician/training.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/tactician/appraisal.hpp"
#include "engine/scrabble/tactician/regression.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble::tactician {
namespace {

TEST(Regression, FindsTheWeightsWhateverEachGroupAdds) {
  Random random{Seed{}};
  Regression regression(2);
  for (int group = 0; group < 200; ++group) {
    const auto level = static_cast<std::int32_t>(random.below(50'000));
    std::vector<Regression::Sample> samples(3);
    for (auto& [features, results] : samples) {
      const auto one = level + static_cast<std::int32_t>(random.below(4000));
      features = {one, one + static_cast<std::int32_t>(random.below(4000))};
      results = {3 * features[0] - 2 * features[1] + 9 * level, features[1]};
    }
    regression.add_group(samples);
  }
  using testing::DoubleNear;
  EXPECT_THAT(regression.solve(0, 0.01),
              testing::ElementsAre(DoubleNear(3, 0.01), DoubleNear(-2, 0.01)));
  EXPECT_THAT(regression.solve(1, 0.01),
              testing::ElementsAre(DoubleNear(0, 0.01), DoubleNear(1, 0.01)));
}

TEST(Regression, FitsLoneSamplesAndLeavesAnUnusedFeatureItsPrior) {
  Regression regression(3);
  for (std::int32_t size = 0; size < 10'000; size += 50) {
    regression.add({{1000, 0, size}, {7000 - std::int64_t{2} * size, 0}});
  }
  using testing::DoubleNear;
  EXPECT_THAT(regression.solve(0, 0.01, std::vector<double>{1, 5, 1}),
              testing::ElementsAre(DoubleNear(7, 0.01), 5, DoubleNear(-2, 0.01)));
}

TEST(TacticsTraining, RepeatsFromItsSeedOnAnyNumberOfThreads) {
  const Rules rules = made_up_rules("english", "corner");
  const Tactics tactics = train_tactics(rules, 4, Seed::from_number(1), 3);
  EXPECT_TRUE(tactics == train_tactics(rules, 4, Seed::from_number(1), 1));
  EXPECT_FALSE(tactics == train_tactics(rules, 4, Seed::from_number(2)));
}

TEST(TacticsTraining, LearnsHowWildGamesAreUnderItsOwnRules) {
  const auto deviation_with = [](int bingo_bonus) {
    View view = game_with_bag(60, 1).view();
    view.rules.bingo_bonus = bingo_bonus;
    view.rules.tactics = std::make_shared<Tactics>(train_tactics(view.rules, 4, Seed{}));
    return appraise(view, {.drawn = rack_size}, {.drawn = rack_size}).deviation;
  };
  EXPECT_GT(deviation_with(400), deviation_with(0) * 3 / 2);
}

TEST(TacticsTraining, ReportsProgressUpToTheGamesAskedFor) {
  std::vector<std::int64_t> counts;
  train_tactics(made_up_rules("english", "corner"), 2, Seed{}, 2,
                [&](std::int64_t count) { counts.push_back(count); });
  EXPECT_TRUE(std::ranges::is_sorted(counts));
  EXPECT_EQ(counts.back(), 2);
}

}  // namespace
}  // namespace gridhall::scrabble::tactician
