#pragma once

#include "server/core/cluster/node_router.hpp"
#include "server/core/cluster/poller.hpp"
#include "server/core/cluster/relay.hpp"
#include "server/core/cluster/shared_directory.hpp"
#include "server/core/serving/deployment.hpp"

namespace gridhall {

/// The rooms' surroundings as one node of several. See docs/cluster.md.
class Node final : public Deployment {
 public:
  /// The rooms need not be constructed yet.
  Node(Rooms& rooms, Bus& bus, std::string secret)
      : rooms_(rooms),
        messenger_(rooms, bus),
        forwarder_(rooms, messenger_, peers_, replicas_, std::move(secret)) {}

  Topology topology() override {
    return {messenger_, attendance_, relay_, relay_, holdings_, peers_, router_, directory_};
  }

  void tend() override {
    if (rooms_.time.now() >= next_sweep_) {
      next_sweep_ = rooms_.time.now() + std::chrono::seconds(1);
      proxies_.forget_idle();
    }
    peers_.tend();
    poller_.poll_if_due();
    holdings_.tend();
    replicas_.repair();
    forwarder_.pursue();
    views_.ask_again();
  }

  void match_seeks() override { seeks_.match(); }
  void hear(std::string_view message) override { messenger_.hear(message); }

  void stop() override {
    peers_.stop();
    handover_.give_everything_up();
  }

  std::string_view trouble() const override {
    if (!messenger_.connected()) return "The bus cannot be reached.";
    return peers_.is_split() ? "Another node is not heard on the bus." : "";
  }

  void add_metrics(Exposition& out) const override {
    const Metrics& metrics = rooms_.metrics;
    out.single("nodes", "gauge", "Nodes that share the store.", std::ssize(peers_.fences()));
    out.single("bus_connected", "gauge", "1 while the bus can be reached.",
               messenger_.connected() ? 1 : 0);
    out.single("clocks_running", "gauge", "0 while a fault has the clocks stopped.",
               peers_.clocks_run() ? 1 : 0);
    out.single("sessions_followed", "gauge", "Other nodes' sessions that clients here are in.",
               replicas_.size());
    out.single("forwarded_total", "counter",
               "Requests about sessions and tournaments that were not here.", forwarder_.count());
    out.single("bus_sent_total", "counter", "Messages given to the bus.",
               metrics.bus_messages_sent);
    out.single("bus_received_total", "counter", "Messages from the bus.",
               metrics.bus_messages_heard);
    out.single("gaps_total", "counter", "Runs of events that came from the store and not the bus.",
               metrics.gaps_repaired);
    out.single("adoptions_total", "counter", "Sessions and tournaments taken on.",
               metrics.adoptions);
  }

  void seal(Batch& batch) override {
    ClusterChanges& changes = batch.cluster;
    changes.in_touch = peers_.is_in_touch();
    if (rooms_.journal.writable()) {
      router_.seal(changes);
      holdings_.seal(batch);
      balancer_.seal(changes);
      handover_.seal(changes);
      attendance_.seal(changes);
    }
    if (!changes.released.empty()) {
      messenger_.nudge();
      poller_.poll_soon();
    }
    messenger_.seal(peers_.fences().size() > 1);
  }

  void failing() override {
    // Any of them may prove to be another node's by now.
    for (const auto& [id, session] : rooms_.sessions) replicas_.leave_behind(session);
  }

  void failed() override {
    // Undoing also took back the followers of games just adopted, who are still owed their start.
    failing();
    forwarder_.abandon_all();
    proxies_.failed();
    handover_.failed();
    holdings_.failed();
    seeks_.failed();
    replicas_.failed();
    peers_.failed();
    poller_.failed();
  }

  void reloaded(const Membership& membership) override {
    if (membership.restored) replicas_.drop_all();
    const bool is_renamed = membership.cluster != messenger_.self().cluster;
    if (is_renamed) replicas_.listen(false);
    messenger_.enrol(membership);
    if (is_renamed) replicas_.listen(true);
    rooms_.serials.keep_to(membership.slot, most_nodes);
    if (poller_.rejoin(membership)) {
      // Signing in again is the way to learn what the missed notices said.
      for (auto& [id, connection] : rooms_.connections) {
        if (connection.player() != 0) rooms_.connections.close_after_output(connection);
      }
    }
    attendance_.reload(membership.attendance);
    for (const auto& [id, session] : rooms_.sessions) {
      replicas_.take_over(session);
      holdings_.arrived(id);
    }
    for (const auto& [id, tournament] : rooms_.tournaments.all()) holdings_.arrived(id);
    balancer_.begin();
  }

 private:
  Rooms& rooms_;
  Messenger messenger_;
  Peers peers_{rooms_, messenger_};
  SharedAttendance attendance_{rooms_, messenger_, peers_};
  Replicas replicas_{rooms_, messenger_};
  Views views_{rooms_, messenger_, replicas_};
  SharedHoldings holdings_{rooms_};
  Handover handover_{rooms_, messenger_, peers_, replicas_, holdings_};
  Forwarder forwarder_;
  Proxies proxies_{rooms_, messenger_, peers_};
  Balancer balancer_{rooms_, messenger_, peers_, proxies_, handover_};
  NodeRouter router_{forwarder_, proxies_, holdings_};
  Relay relay_{rooms_, messenger_, peers_, replicas_, views_, handover_, forwarder_};
  SharedSeeks seeks_{rooms_, messenger_, peers_, holdings_};
  SharedDirectory directory_{replicas_, seeks_};
  Poller poller_{rooms_, messenger_, peers_, attendance_, replicas_, handover_, balancer_};
  Time next_sweep_;
};

}  // namespace gridhall
