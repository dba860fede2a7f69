#include "engine/scrabble/champion/win_model.hpp"

#include <gtest/gtest.h>

namespace gridhall::scrabble {
namespace {

TEST(WinModel, RisesWithTheLeadAndIsSurerNearTheEnd) {
  EXPECT_EQ(chance_of_winning(0, {0, 50 * one_point}), certain / 2);
  // One deviation of a normal distribution.
  EXPECT_EQ(chance_of_winning(50 * one_point, {0, 50 * one_point}) / 10'000, 84);
  Chance last = 0;
  for (Equity lead = -900 * one_point; lead < 900 * one_point; lead += 37) {
    const Chance chance = chance_of_winning(lead, usual_prospect(40));
    ASSERT_GE(chance, last);
    ASSERT_LE(last = chance, certain);
  }
  const auto ahead_with = [](int bag) {
    return chance_of_winning(40 * one_point, usual_prospect(bag));
  };
  EXPECT_GT(ahead_with(5), ahead_with(80));
  EXPECT_GT(ahead_with(80), ahead_with(180));
  EXPECT_EQ(chance_of_winning(1, {}), certain);
  EXPECT_EQ(chance_of_winning(0, {}), certain / 2);
}

TEST(WinModel, SharesTheChancesOutAtALargerTable) {
  constexpr Equity deviation = 60 * one_point;
  const auto chance = [](const std::vector<Equity>& leads) {
    return static_cast<double>(chance_of_beating_all(leads, deviation)) / certain;
  };
  EXPECT_NEAR(chance({0, 0}), 1.0 / 3, 0.005);
  EXPECT_NEAR(chance({0, 0, 0}), 1.0 / 4, 0.005);
  // Scores of 50, 20 and 0.
  EXPECT_NEAR(chance({3000, 5000}) + chance({-3000, 2000}) + chance({-5000, -2000}), 1, 0.02);
  // Someone far behind makes no difference.
  EXPECT_NEAR(chance({3000, 90'000}), chance({3000}), 0.015);
  EXPECT_EQ(chance_of_beating_all(std::vector<Equity>{1, 1}, 0), certain);
  EXPECT_EQ(chance_of_beating_all(std::vector<Equity>{9000, -1}, 0), 0);
}

}  // namespace
}  // namespace gridhall::scrabble
