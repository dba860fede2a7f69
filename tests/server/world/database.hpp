#pragma once

#include <memory>

#include "server/store/memory/memory_store.hpp"
#include "tests/server/world/timeline.hpp"

namespace gridhall::world {

/// What nodes share: a store in memory, and the tables that PostgreSQL has besides for a cluster.
/// Every node is taken to have every asset, and notices and answers are never pruned.
struct Database {
  struct Member {
    Fence fence = 0;
    int slot = 0;
    Time renewed;
    Time in_touch;
    std::map<PlayerId, std::string> attendance;
    std::map<PlayerId, std::int64_t> analyses;
  };

  struct Lease {
    /// 0 while it is free.
    NodeId node = 0;
    std::int64_t lot = 0;
    Time freed;
    bool interrupted = true;
  };

  struct Session {
    std::int64_t serial = 0;
    std::string record;
    std::int64_t last_seq = 0;
    std::set<PlayerId> players;
  };

  struct Seek {
    NodeId node = 0;
    NodeId taker = 0;
    std::string text;
  };

  explicit Database(const Timeline& timeline) : timeline(timeline) {}

  /// Gives the node a new fence, and forgets what it will say again.
  Membership enrol(NodeId node);
  /// As when PostgreSQL starts again: the cluster gets a new name, and every node must enrol.
  void restart();
  /// Deletes the node's rows, and frees its leases.
  void remove(NodeId node);
  /// Why the node may not store the batch, whatever its fence; empty if it may.
  std::string objection_to(NodeId node, const Batch& batch) const;
  void write(NodeId node, const Batch& batch);

  const Timeline& timeline;
  const std::unique_ptr<Store> data = make_memory_store();
  /// For each new lease. It decides which node adopts it.
  std::function<std::int64_t()> draw_lot = [last = 0]() mutable { return ++last; };

  std::map<NodeId, Member> members;
  std::map<std::string, Lease> leases;
  /// By lease.
  std::map<std::string, std::map<PlayerId, Holdings>> holdings;
  std::map<std::string, Session> sessions;
  std::vector<std::pair<NodeId, std::string>> notices;
  /// By gateway and connection.
  std::map<std::pair<NodeId, std::int64_t>, AnswerRow> answers;
  std::map<std::string, NodeId> claims;
  std::map<std::int64_t, Seek> seeks;
  int restarts = 0;
  NodeId last_node = 0;
  Fence last_fence = 0;
  std::int64_t last_serial = 0;

  /// The objections made so far. Sound nodes give cause for none.
  std::vector<std::string> objections;
  /// Leases that were adopted from a node that had been using them.
  std::int64_t takeovers = 0;
  /// Those that were given to a newcomer as its share.
  std::int64_t handovers = 0;
};

}  // namespace gridhall::world
