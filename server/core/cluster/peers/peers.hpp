#pragma once

#include "server/core/cluster/peers/messenger.hpp"

namespace gridhall {

/// The failure detector: which nodes there are, whether each is heard in the store and on the bus,
/// and so whether clocks may run.
class Peers final : public Outages {
 public:
  Peers(Rooms& rooms, Messenger& messenger);

  bool clocks_run() const override { return view_.clocks_run; }
  Time calm_until() const override { return view_.calm_until; }
  void when_updated(std::function<void()> then) override {
    view_.waiting.push_back(std::move(then));
  }

  /// Every node's, this one's too. Empty until the first poll.
  const std::set<Fence>& fences() const { return view_.fences; }
  /// Fences rise, so one that is missing and no later than the latest seen is over.
  bool has_gone(Fence fence) const {
    return !view_.fences.empty() && fence <= latest_fence_ && !view_.fences.contains(fence);
  }
  /// This node's rank among those that are in touch, and their number; 0 if it is not one of them.
  int share() const { return view_.share; }
  int shares() const { return view_.shares; }
  /// Whether this node's clients can reach other nodes, and will go on being able to.
  bool is_in_touch() const { return messenger_.connected() && !stopping_; }
  /// Whether the clocks have run for a while, so that no client is still coming back from a fault.
  bool is_steady() const {
    return view_.clocks_run && rooms_.time.now() >= restarted_ + time_to_settle;
  }
  /// The unfinished sessions of each other node that has said.
  const std::map<Fence, std::int64_t>& loads() const { return view_.loads; }
  bool is_split() const { return view_.split; }
  /// Whether the others have had the bus for a whole lease while this node has not.
  bool is_cut_off(Time now) const { return view_.cut_off && now >= *view_.cut_off + lease_length; }

  /// Sends a heartbeat if one is due, and stops the clocks if some node has gone quiet.
  void tend();
  /// Takes in the nodes that the store listed at `asked`.
  void update(const std::vector<Peer>& peers, Time asked);
  /// Runs what was given to `when_updated`.
  void wake_waiting() {
    for (const auto& step : std::exchange(view_.waiting, {})) step();
  }
  void stop() { stopping_ = true; }
  void failed() { view_ = {}; }

 private:
  static constexpr Duration silence_that_stops_clocks{2'500};
  static constexpr Duration time_to_settle{2'000};

  struct View {
    std::set<Fence> fences;
    int share = 0;
    int shares = 0;
    Time calm_until;
    bool clocks_run = false;
    /// Heartbeats are proof that the bus joins this node to the others. Each may reach a NATS
    /// server that the rest do not, and the store would never show it.
    Time next_heartbeat;
    /// When each other node was last heard, or last had a reason not to be.
    std::map<Fence, Time> heard;
    std::map<Fence, std::int64_t> loads;
    bool split = false;
    /// The bus has been down since the others were last told.
    bool upset = false;
    std::optional<Time> cut_off;
    std::vector<std::function<void()>> waiting;
  };

  Time heard_from_all(const std::vector<Peer>& peers, Time asked);
  void note_split(bool split);
  bool is_calm() const {
    return is_in_touch() && !view_.fences.empty() &&
           rooms_.time.now() < view_.calm_until + silence_that_stops_clocks;
  }
  void run_clocks(bool run) {
    if (std::exchange(view_.clocks_run, run) != run) restart_clocks();
  }
  void restart_clocks() {
    restarted_ = rooms_.time.now();
    rooms_.referee.restart_clocks();
  }

  Rooms& rooms_;
  Messenger& messenger_;
  View view_;
  /// Unlike the view's, these outlast a new fence at either end.
  std::map<NodeId, Time> heard_by_node_;
  Fence latest_fence_ = 0;
  Time restarted_;
  bool stopping_ = false;
};

}  // namespace gridhall
