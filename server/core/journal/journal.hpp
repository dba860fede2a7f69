#pragma once

#include <memory>

#include "server/core/runtime/metrics.hpp"
#include "server/core/runtime/result.hpp"
#include "server/core/runtime/scheduler.hpp"
#include "server/store/store.hpp"

namespace gridhall {

/// Group commit. Changes gather in the open batch while the one before it is being stored. A round
/// seals the open batch, commits it and then runs reads; one round is under way at a time. So a
/// read sees everything that came before it, and when its answer arrives the only changes that it
/// has missed are those in the open batch.
class Journal {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// A round begins. This is the last chance to add to its batch.
    virtual void sealing(Batch& batch) = 0;
    /// Everything from before the last `sealing` is stored.
    virtual void committed() = 0;
    /// A commit has failed, and the steps given to `if_failed` are about to run.
    virtual void failing() = 0;
    /// Everything since the last `committed` is void, and no pending read will be answered.
    virtual void failed(const StoreError& error) = 0;
    /// After a failure: the stored truth, as soon as it can be read.
    virtual void reloaded(const LiveSessions& live) = 0;
    /// After a failure: the store takes writes again.
    virtual void restored() = 0;
  };

  Journal(Host& host, Listener& listener, Metrics& metrics)
      : host_(host), listener_(listener), metrics_(metrics) {}

  /// Nothing may be added to the batch while this is false.
  bool writable() const { return writable_; }
  /// False from a failure until `reloaded`.
  bool readable() const { return readable_; }

  /// Whether the next round has to wait for the one under way.
  bool is_behind() const { return in_round_ && scheduled_; }

  Batch& batch() {
    schedule();
    return open_;
  }
  const Batch& unstored() const { return open_; }

  /// Makes sure that a round follows, even if it turns out to have nothing to store.
  void schedule();

  /// Has the next round try whether the store is writable again.
  void probe();

  using Step = std::function<void()>;
  /// Runs `effect` once all that has happened so far is stored, and not if that fails.
  void after_commit(Step effect);
  /// For the little that a failure cannot read again from the store. The latest runs first.
  void if_failed(Step undo);

  /// Runs `work(Store&)` in the next round, then `then(Result&)` on the core's thread.
  template <typename Work, typename Then>
  void read(Work work, Then then) {
    reads_.push_back(prepare({}, std::move(work), std::move(then)));
  }

  /// The same for a read that a client causes, of which there may be any number. They take turns
  /// for a slice of each round, so that they hold up no commit. `work` may be run more than once.
  template <typename Work, typename Then>
  void query(Share share, Work work, Then then) {
    new_queries_.push_back(prepare(share, std::move(work), std::move(then)));
  }

 private:
  struct Read {
    Share share;
    std::function<void(Store&)> work;
    std::function<void()> then;
  };
  struct Pending {
    std::vector<Step> effects;
    std::vector<Step> undoings;
  };
  struct Round;

  template <typename Work, typename Then>
  Read prepare(Share share, Work work, Then then) {
    schedule();
    auto result = std::make_shared<Result<std::invoke_result_t<Work, Store&>>>();
    return {share,
            [result, work = std::move(work)](Store& store) {
              result->capture([&] { return work(store); });
            },
            [result, then = std::move(then)] { then(*result); }};
  }

  void begin_round();
  void end_round(Round& round);
  void succeed();
  void fail(const StoreError& error);
  void note_obstacle(const StoreError& error);

  Host& host_;
  Listener& listener_;
  Metrics& metrics_;
  Batch open_;
  std::vector<Read> reads_;
  std::vector<Read> new_queries_;
  /// A round has these while it is under way.
  FairQueue<Read> queries_;
  Pending pending_;
  Pending sealed_;
  /// What last kept a failed store from being used again.
  std::string obstacle_;
  bool scheduled_ = false;
  bool in_round_ = false;
  bool probe_wanted_ = false;
  bool writable_ = true;
  bool readable_ = true;
};

}  // namespace gridhall
