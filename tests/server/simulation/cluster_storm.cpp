#include <algorithm>
#include <array>

#include "tests/server/simulation/storm.hpp"

namespace gridhall::simulation {
namespace {

using namespace std::chrono_literals;

constexpr Duration slowest_message = 600ms;
/// The 2.5 seconds after which clocks stop, and a node's wait for its next wake.
constexpr Duration time_to_notice = 2800ms;
/// A node may have last committed most of a second before it fell silent.
constexpr Duration least_wait_for_lease = lease_length - 1s;

class ClusterStorm final : public Storm {
 public:
  using Storm::Storm;

  void begin() override {
    Storm::begin();
    // Some runs have none of these, since each failure restarts the clocks and hides other faults.
    const std::uint32_t loss_odds = dice_.any_of(std::array{0U, 6U, 40U});
    const std::uint32_t failure_odds = dice_.any_of(std::array{0U, 0U, 60U, 300U});
    world_.database.draw_lot = [this] { return dice_.below(6); };
    for (int node = 0; node < world_.size(); ++node) {
      world_.buses[node]->transit = [this, loss_odds](std::string_view /*message*/, int /*to*/) {
        const bool is_lost = strikes(loss_odds);
        totals_.lost_messages += is_lost ? 1 : 0;
        return is_lost ? std::nullopt
                       : std::optional(dice_.up_to(strikes(40) ? slowest_message : 4ms));
      };
      world::SharedStore& store = world_.stores[node];
      store.write_fault = [this, node, failure_odds] {
        if (without_store_.contains(node)) return world::Fault::refused;
        return strikes(failure_odds) ? any_failed_write() : world::Fault::none;
      };
      store.read_fails = [this, node, failure_odds] {
        return without_store_.contains(node) || strikes(5 * failure_odds);
      };
      store.before_statement = [this, node] {
        if (world_.node(node).is_started() && strikes(30)) world_.pass(dice_.up_to(8ms));
      };
    }
  }

  Duration blow() override {
    while (!repairs_.empty() && repairs_.begin()->first <= world_.now()) repair_next();
    // The first ticks are left for games to begin.
    if (++ticks_ > 50 && dice_.one_in(repairs_.empty() ? 30 : 70)) break_something();
    return repairs_.empty() ? 20ms : 150ms;
  }

  void end() override {
    raging_ = false;
    while (!repairs_.empty()) {
      world_.pass(std::max(repairs_.begin()->first - world_.now(), 0ms));
      repair_next();
    }
    Storm::end();
    // Until then, the others may be waiting for a node that has crashed.
    history_.calm_since += lease_length;
  }

 private:
  bool strikes(std::uint32_t odds) { return raging_ && odds != 0 && dice_.one_in(odds); }

  void break_something() {
    const int index = dice_.index_below(world_.size());
    world::Node& node = world_.node(index);
    world::SimulatedBus& bus = *world_.buses[index];
    if (!node.takes_clients()) return;
    const Duration length =
        dice_.one_in(3) ? dice_.up_to(2s) : 3s + dice_.up_to(dice_.one_in(4) ? 10s : 4s);
    const Duration until_evicted = std::min(length, least_wait_for_lease);
    switch (dice_.below(10)) {
      case 0:
      case 1:
        ++totals_.crashes;
        node.crash();
        // Its lease outlives it, however soon another process takes its place.
        return suffer(least_wait_for_lease, length, [&node] { node.start(); });
      case 2:
      case 3:
        ++totals_.pauses;
        node.pause();
        return suffer(until_evicted, length, [&node] { node.resume(); });
      case 4:
      case 5:
        ++totals_.splits;
        bus.side = 1;
        return suffer(
            length, length, [&bus] { bus.side = 0; }, slowest_message);
      case 6:
        bus.plugged_in = false;
        return suffer(std::min(length, lease_length + least_wait_for_lease), length,
                      [&bus] { bus.plugged_in = true; });
      case 7:
        without_store_.insert(index);
        return suffer(until_evicted, length, [this, index] { without_store_.erase(index); });
      case 8:
        node.stop();
        world_.pass(dice_.up_to(40ms));
        node.exit();
        return suffer(0ms, length / 4, [&node] { node.start(); });
      default:
        return dice_.one_in(2) ? stop_bus(length) : stop_store(length);
    }
  }

  void stop_bus(Duration length) {
    for (world::SimulatedBus* bus : world_.buses) bus->plugged_in = false;
    suffer(length, length, [this] {
      for (world::SimulatedBus* bus : world_.buses) bus->plugged_in = true;
    });
  }

  void stop_store(Duration length) {
    for (int node = 0; node < world_.size(); ++node) without_store_.insert(node);
    world_.database.restart();
    suffer(length, length, [this] { without_store_.clear(); });
  }

  /// For a fault that has just begun and is repaired after `length`. By docs/cluster.md, clocks
  /// must wait for it until `waited_for` has passed, from when its effect is `felt_after`.
  void suffer(Duration waited_for, Duration length, std::function<void()> repair,
              Duration felt_after = {}) {
    const Time now = world_.now();
    std::vector<Outage>& outages = history_.outages;
    // A second fault may end the wait for the first, and may find its own node already overdue.
    if (!outages.empty()) outages.back().until = std::min(outages.back().until, now);
    if (repairs_.empty() && all_were_in_touch())
      outages.push_back({now + felt_after, now + waited_for, time_to_notice});
    // A shorter hiccup is charged.
    std::erase_if(outages, [](const Outage& outage) {
      return outage.until - outage.from < time_to_notice + 400ms;
    });
    repairs_.emplace(now + length, std::move(repair));
  }

  bool all_were_in_touch() const {
    const auto& members = world_.database.members;
    return std::ranges::all_of(world_.stores, [&](const world::SharedStore& store) {
      return members.contains(store.node()) &&
             members.at(store.node()).in_touch + 900ms > world_.now();
    });
  }

  void repair_next() { repairs_.extract(repairs_.begin()).mapped()(); }

  bool raging_ = true;
  int ticks_ = 0;
  std::set<int> without_store_;
  std::multimap<Time, std::function<void()>> repairs_;
};

}  // namespace

std::unique_ptr<Storm> storm_for_cluster(world::World& world, Dice& dice, History& history,
                                         Totals& totals) {
  return std::make_unique<ClusterStorm>(world, dice, history, totals);
}

}  // namespace gridhall::simulation
