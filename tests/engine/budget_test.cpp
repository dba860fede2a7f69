#include "engine/budget.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>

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

TEST(Budget, CountedJobsStopAtTheSamePointOnAnyNumberOfThreads) {
  for (const int threads : {0, 1, 4}) {
    Meter meter({}, {}, {}, [threads] { return threads; });
    const auto job = [](std::size_t index, Budget share) {
      EXPECT_EQ(share.left(), 10);
      share.charge(static_cast<Work>(index));
    };
    // The first sum of 0 + 1 + 2... to reach 1,000 ends with 45.
    EXPECT_EQ(Budget(meter, 1000).run_each(100, job), 46U);
    EXPECT_EQ(meter.used(), 1035);
  }
}

TEST(Budget, TimedJobsRunSideBySideUntilTheTimeIsUp) {
  std::atomic<Work> now = 0;
  Meter meter([&] { return now.load(); }, {}, {}, [] { return 3; });
  const Budget budget(meter, 1000);
  std::latch all_began(3);
  const auto job = [&](std::size_t /*index*/, Budget share) {
    EXPECT_EQ(share.left(), 500);
    all_began.arrive_and_wait();
    now = 1000;
    share.charge(100);
  };
  EXPECT_EQ(budget.run_each(6, job), 3U);
  EXPECT_TRUE(budget.spent());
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
