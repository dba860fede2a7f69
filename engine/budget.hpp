#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

namespace gridhall {

/// Thinking, in units of about a microsecond of one core.
using Work = std::int64_t;
inline constexpr Work work_per_ms = 1'000;

/// Counts the thinking done for one answer. Without a clock it adds up what the searches charge,
/// so that they stop at the same point on every machine.
class Meter {
 public:
  /// Microseconds since the thinking began. The engine has no clock of its own.
  using Clock = std::function<Work()>;
  /// How many threads a search may use just now. With more than one, any may call the clock.
  using Threads = std::function<int()>;

  /// With a `deadline` it counts work as if it had no clock, but stops at that time.
  explicit Meter(Clock clock = {}, std::stop_token stop = {}, std::optional<Work> deadline = {},
                 Threads threads = {})
      : clock_(std::move(clock)),
        stop_(std::move(stop)),
        deadline_(deadline),
        threads_(std::move(threads)) {}

  /// Cheap enough for every node of a search: it looks at the clock only now and then.
  void charge(Work work) {
    charged_ += work;
    if (!clock_ || charged_ < next_look_) return;
    elapsed_ = clock_();
    next_look_ = charged_ + work_between_looks;
  }

  bool goes_by_clock() const { return clock_ && !deadline_; }
  int threads() const { return threads_ ? threads_() : 1; }
  Work charged() const { return charged_; }
  Work used() const { return goes_by_clock() ? elapsed_ : charged_; }
  bool stopped() const { return stop_.stop_requested() || (deadline_ && elapsed_ >= *deadline_); }

 private:
  static constexpr Work work_between_looks = 50;

  Clock clock_;
  std::stop_token stop_;
  std::optional<Work> deadline_;
  Threads threads_;
  Work charged_ = 0;
  Work next_look_ = 0;
  Work elapsed_ = 0;
};

/// How much more a search may think. Copies and parts draw on the same meter.
class Budget {
 public:
  Budget(Meter& meter, Work work) : meter_(&meter), end_(meter.used() + work) {}

  void charge(Work work) const { meter_->charge(work); }
  Work left() const { return meter_->stopped() ? 0 : std::max<Work>(end_ - meter_->used(), 0); }
  bool spent() const { return left() == 0; }

  /// One of `parts` equal shares of what is left.
  Budget share(Work parts) const { return {*meter_, left() / parts}; }
  Budget at_most(Work work) const { return {*meter_, std::min(work, left())}; }

  using Job = std::function<void(std::size_t index, Budget share)>;
  /// Runs jobs 0, 1, 2... on the meter's threads until the budget is spent, and returns how many
  /// of the first are done. Counted work gives the same answer on any number of threads, sooner.
  std::size_t run_each(std::size_t count, const Job& job) const;

 private:
  Meter* meter_;
  Work end_;
};

}  // namespace gridhall
