#pragma once

#include "server/store/postgres/database.hpp"

namespace gridhall::postgres {

/// How the server lists a node's connections.
std::string connection_name(NodeId node);

/// One server's row among the nodes, and its hold on sessions and tournaments. A server that has
/// the store to itself is a node all the same, which owns everything.
class Lease {
 public:
  Lease(Database& database, NodeId node, bool shared)
      : db_(database), node_(node), shared_(shared) {}

  NodeId node() const { return node_; }

  /// Connects anew and takes a new fence. Once it returns, no earlier commit can still succeed.
  Membership enrol();
  /// Frees everything for other nodes at once.
  void leave();

  /// Starts each transaction that writes. Fails unless the fence is current, and keeps it so until
  /// the transaction ends.
  void renew(bool in_touch);
  /// Takes the leases of what is new, ends or frees those that the batch is done with, and fails if
  /// it writes to anything of another node's.
  void cover(const Batch& batch);

  void evict_lapsed();
  /// Whether each was interrupted, by id.
  std::map<std::string, bool> adopt(int share, int shares);

  /// As in Store, but it also keeps what any other node has.
  Assets keep_assets(const Assets& current);

 private:
  void disconnect(NodeId node);
  void free_leases_of(const std::vector<NodeId>& nodes);

  Database& db_;
  const NodeId node_;
  const bool shared_;
  Fence fence_ = 0;
  std::chrono::steady_clock::time_point enrolled_;
  std::set<std::string> assets_;
};

}  // namespace gridhall::postgres
