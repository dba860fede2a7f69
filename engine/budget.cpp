#include "engine/budget.hpp"

#include <atomic>
#include <vector>

#include "engine/threads.hpp"

namespace gridhall {

std::size_t Budget::run_each(std::size_t count, const Job& job) const {
  const Work whole = left();
  if (count == 0 || whole == 0) return 0;
  const bool timed = meter_->goes_by_clock();
  const Work threads = std::clamp<Work>(meter_->threads(), 1, static_cast<Work>(count));
  const Work each = std::max<Work>(whole * (timed ? threads : 1) / static_cast<Work>(count), 1);

  std::vector<Work> costs(count);
  std::atomic<std::size_t> next = 0;
  std::atomic<Work> paid = 0;
  run_on_threads(threads, [&] {
    Meter own = *meter_;
    while (!own.stopped() && (timed ? own.used() < end_ : paid < whole)) {
      const std::size_t index = next++;
      if (index >= count) return;
      const Work before = own.charged();
      job(index, {own, timed ? std::min(each, end_ - own.used()) : each});
      paid += costs[index] = own.charged() - before;
    }
  });

  // Threads may have run past the job at which one alone would have stopped.
  std::size_t done = 0;
  Work cost = 0;
  while (done < std::min(next.load(), count) && (timed || cost < whole)) cost += costs[done++];
  charge(cost);
  return done;
}

}  // namespace gridhall
