#include "engine/budget.hpp"

#include <gtest/gtest.h>

namespace gridhall {
namespace {

TEST(Budget, PartsDrawOnTheWhole) {
  Meter meter;
  const Budget whole(meter, 900);
  const Budget third = whole.share(3);
  third.charge(300);
  EXPECT_TRUE(third.spent());
  EXPECT_EQ(whole.left(), 600);
  EXPECT_EQ(whole.at_most(1000).left(), 600);
}

TEST(Budget, GoesByTheClockIfThereIsOne) {
  Work now = 0;
  Meter meter([&] { return now; });
  const Budget budget(meter, 1000);
  budget.charge(5000);
  EXPECT_EQ(budget.left(), 1000);
  now = 1000;
  budget.charge(100);
  EXPECT_TRUE(budget.spent());
}

TEST(Budget, CountedWorkStillStopsAtItsDeadline) {
  Work now = 400;
  Meter meter([&] { return now; }, {}, 500);
  const Budget budget(meter, 1000);
  budget.charge(100);
  EXPECT_EQ(budget.left(), 900);
  now = 500;
  budget.charge(100);
  EXPECT_TRUE(budget.spent());
}

}  // namespace
}  // namespace gridhall
