#pragma once

#include <atomic>
#include <memory>
#include <set>
#include <stop_token>
#include <utility>

#include "server/core/runtime/fair_queue.hpp"
#include "server/core/runtime/host.hpp"
#include "server/core/runtime/result.hpp"

namespace gridhall {

/// The queue in front of one lane's threads.
class Workers {
 public:
  Workers(Host& host, Lane lane, int threads) : host_(host), lane_(lane), threads_(threads) {}
  Workers(const Workers&) = delete;
  ~Workers() { stop_.request_stop(); }

  /// Runs `job()` on a thread, then `then(Result&, time it took)` on the core's.
  template <typename Job, typename Then>
  void run(Share share, Job job, Then then) {
    auto result = std::make_shared<Result<std::invoke_result_t<Job>>>();
    waiting_.push(share,
                  {share.kind, [result, job = std::move(job)] { result->capture(job); },
                   [result, then = std::move(then)](Duration took) { then(*result, took); }});
    start_next();
  }

  int running() const { return static_cast<int>(running_.size()); }
  std::int64_t waiting() const { return waiting_.size(); }
  std::int64_t jobs_ahead_of(PlayerId owner) const { return waiting_.ahead_of(owner); }

  /// Tells a long job that its answer is no longer wanted.
  std::stop_token stop_token() const { return stop_.get_token(); }

  /// For a job to ask, from its own thread, how many of the lane's threads fall to it just now.
  std::function<int()> thread_share() const {
    return [threads = threads_, busy = busy_] { return threads / std::max(busy->load(), 1); };
  }

  /// Starts no more jobs until `resume`.
  void pause() { paused_ = true; }
  void resume() {
    paused_ = false;
    for (int idle = threads_ - running(); idle > 0; --idle) start_next();
  }

  /// Drops the jobs that wait, and the answers of those that are running.
  void forget_all() {
    std::exchange(stop_, {}).request_stop();
    waiting_ = {};
  }

 private:
  struct Task {
    std::string_view kind;
    std::function<void()> work;
    std::function<void(Duration)> then;
  };

  void start_next() {
    if (paused_ || running() == threads_) return;
    // Questions are long or short by kind, so no one kind may have their last thread too.
    const bool is_last = lane_ == Lane::questions && running() > 0 && running() + 1 == threads_;
    const bool all_alike = is_last && running_.count(*running_.begin()) == running_.size();
    const std::string_view except = all_alike ? *running_.begin() : std::string_view();
    if (!waiting_.has_besides(except)) return;
    Task task = waiting_.pop(except);
    const auto entry = running_.insert(task.kind);
    ++*busy_;
    host_.compute(lane_, std::move(task.work),
                  [this, entry, stop = stop_token(), then = std::move(task.then)](Duration took) {
                    running_.erase(entry);
                    --*busy_;
                    start_next();
                    if (!stop.stop_requested()) then(took);
                  });
  }

  Host& host_;
  Lane lane_;
  int threads_;
  /// Their kinds.
  std::multiset<std::string_view> running_;
  /// Their number, for other threads to read.
  std::shared_ptr<std::atomic<int>> busy_ = std::make_shared<std::atomic<int>>();
  bool paused_ = false;
  std::stop_source stop_;
  FairQueue<Task> waiting_;
};

}  // namespace gridhall
