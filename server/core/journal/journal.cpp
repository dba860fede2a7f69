#include "server/core/journal/journal.hpp"

namespace gridhall {

/// Filled in by the core, run on the store's thread, and handed back.
struct Journal::Round {
  Batch batch;
  std::vector<Read> reads;
  FairQueue<Read> queries;
  bool probe = false;
  bool reload = false;

  std::optional<StoreError> failure;
  std::optional<StoreError> obstacle;
  bool probe_passed = false;
  std::optional<LiveSessions> live;

  std::vector<Read> answered;

  void run(Store& store, Host& host) {
    if (!batch.empty()) failure = failure_of([&] { store.commit(batch); });
    if (failure || reload) obstacle = failure_of([&] { live = store.live_sessions(); });
    if (failure) return;
    if (probe && !obstacle) obstacle = failure_of([&] { store.probe(); });
    probe_passed = probe && !obstacle;
    for (const Read& read : reads) read.work(store);
    for (const TimeSlice slice(host); !queries.empty() && (answered.empty() || !slice.is_over());)
      answered.emplace_back(queries.pop()).work(store);
  }

  static std::optional<StoreError> failure_of(const std::function<void()>& work) {
    try {
      work();
      return std::nullopt;
    } catch (const StoreError& error) {
      return error;
    } catch (const std::exception& error) {
      return StoreError(error.what(), true);
    }
  }
};

void Journal::schedule() {
  if (std::exchange(scheduled_, true) || in_round_) return;
  host_.defer([this] { begin_round(); });
}

void Journal::probe() {
  probe_wanted_ = true;
  schedule();
}

void Journal::after_commit(Step effect) {
  pending_.effects.push_back(std::move(effect));
  schedule();
}

void Journal::if_failed(Step undo) {
  pending_.undoings.push_back(std::move(undo));
  schedule();
}

void Journal::begin_round() {
  listener_.sealing(open_);
  sealed_ = std::exchange(pending_, {});
  scheduled_ = false;
  for (Read& query : std::exchange(new_queries_, {})) {
    const Share share = query.share;
    queries_.push(share, std::move(query));
  }
  if (open_.empty() && reads_.empty() && queries_.empty() && !probe_wanted_) return succeed();

  in_round_ = true;
  auto round = std::make_shared<Round>(Round{std::exchange(open_, {}), std::exchange(reads_, {}),
                                             std::exchange(queries_, {}),
                                             std::exchange(probe_wanted_, false), !readable_});
  // Rounds are much alike, and growing would move every row several times.
  open_.events.reserve(round->batch.events.size());
  host_.use_store([round, &host = host_](Store& store) { round->run(store, host); },
                  [this, round, began = host_.now()] {
                    if (!round->batch.empty()) metrics_.commits.add(host_.now() - began);
                    end_round(*round);
                  });
}

void Journal::end_round(Round& round) {
  in_round_ = false;
  if (std::exchange(scheduled_, false)) schedule();

  if (round.failure) {
    round.reads.clear();
    round.queries = {};
    fail(*round.failure);
  } else {
    queries_ = std::move(round.queries);
    succeed();
  }
  if (round.obstacle) note_obstacle(*round.obstacle);
  if (round.live) {
    listener_.reloaded(*round.live);
    readable_ = true;
  }
  if (round.probe_passed && readable_ && !std::exchange(writable_, true)) listener_.restored();
  for (const Read& read : std::exchange(round.reads, {})) read.then();

  // An answer holds only until the next round, so those that there is no time for are read again.
  const TimeSlice slice(host_);
  for (bool first = true; Read & query : std::exchange(round.answered, {})) {
    const Share share = query.share;
    std::exchange(first, false) || !slice.is_over() ? query.then()
                                                    : queries_.push(share, std::move(query));
  }
  if (!queries_.empty()) schedule();
}

void Journal::succeed() {
  for (const Step& effect : std::exchange(sealed_, {}).effects) effect();
  listener_.committed();
}

void Journal::fail(const StoreError& error) {
  ++metrics_.failed_commits;
  open_ = {};
  reads_.clear();
  new_queries_.clear();
  writable_ = readable_ = false;
  obstacle_ = error.what();
  listener_.failing();
  for (const Pending& lost : {std::exchange(pending_, {}), std::exchange(sealed_, {})})
    std::for_each(lost.undoings.rbegin(), lost.undoings.rend(), [](const Step& undo) { undo(); });
  listener_.failed(error);
}

void Journal::note_obstacle(const StoreError& error) {
  if (std::exchange(obstacle_, error.what()) != error.what())
    host_.report("the store still takes no writes: " + obstacle_);
}

}  // namespace gridhall
