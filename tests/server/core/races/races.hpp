#pragma once

#include "tests/server/core/visitor.hpp"

// Narrow windows in a cluster, each held open on purpose.
namespace gridhall::world {

/// Alice is on the node that owns what she creates, and Bob on a gateway to it.
class Races : public testing::Test {
 protected:
  static constexpr int owner = 0;
  static constexpr int gateway = 1;

  Races() { world.pass(1s); }

  static std::string kind_of(std::string_view message) {
    return Json::from_cbor(message).at("kind");
  }

  void lose(int sender, const std::string& kind) {
    world.buses[sender]->transit = [kind](std::string_view message, int /*to*/) {
      return kind_of(message) == kind ? std::nullopt : std::optional(0ms);
    };
  }

  void fail_next_write(int node, Duration taking = {}) {
    world.stores[node].write_fault = [this, taking, failed = false]() mutable {
      if (std::exchange(failed, true)) return Fault::none;
      world.pass(taking);
      return Fault::refused;
    };
  }

  void plug_in_bus(bool plugged_in) {
    for (SimulatedBus* bus : world.buses) bus->plugged_in = plugged_in;
  }

  bool holds(int node, const std::string& id) {
    const auto lease = world.database.leases.find(id);
    return lease != world.database.leases.end() && lease->second.node == world.stores[node].node();
  }

  std::string share_grid() {
    std::string id = alice.must("create monsters").at("session");
    bob.must("join " + id);
    return id;
  }

  /// Bob does it on a second connection, to the owner.
  Json ask_elsewhere(const std::string& typed) {
    if (bob.token.empty()) bob.must("hello");
    Visitor elsewhere(world, owner);
    elsewhere.must("hello token=" + bob.token);
    return elsewhere.must(typed);
  }

  /// Adopting is so slow that a heartbeat follows, which takes as long to fail.
  void fail_after_adopting() {
    world.stores[gateway].before_statement = [this, adopted = false]() mutable {
      if (adopted || world.database.sessions.empty()) return;
      adopted = holds(gateway, world.database.sessions.begin()->first);
      if (!adopted) return;
      world.pass(400ms);
      fail_next_write(gateway, 400ms);
    };
  }

  /// Of Bob and a bot. Its one game goes to the gateway.
  std::string start_tournament() {
    world.database.draw_lot = [] { return gateway; };
    std::string id = alice.must("organise monsters bots=greedy size=2").at("tournament");
    bob.ask("enter " + id);
    return id;
  }

  World world{settings_with([](Settings& settings) {
                settings.idle.value = 20s;
                settings.abandon.value = 15s;
              }),
              0, 2};
  Visitor alice{world, owner};
  Visitor bob{world, gateway};
};

}  // namespace gridhall::world
