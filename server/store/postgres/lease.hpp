#pragma once

#include <utility>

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
  /// Whether `enrol` has found the store restored, or short of commits, since this was last asked.
  bool take_restored() { return std::exchange(restored_, false); }
  /// Frees everything for other nodes at once.
  void leave();

  /// Starts each transaction that writes. Fails unless the fence is current, and keeps it so until
  /// the transaction ends.
  void renew(bool in_touch);
  /// Notes that the last renewal was committed, so that a store which lacks it is noticed.
  void confirm() { confirmed_ = renewals_; }
  /// Takes the leases of what is new, ends or frees those that the batch is done with, and fails if
  /// it writes to anything of another node's.
  void cover(const Batch& batch);

  void evict_lapsed();
  /// Whether each was interrupted, by id.
  std::map<std::string, bool> adopt(int share, int shares);

  /// As in Store, but it also keeps what any other node has.
  Assets keep_assets(const Assets& current);

 private:
  /// Fails if a server that has had the store before must not take it again.
  void check_may_return();
  /// These two are the transaction of `enrol`. The second adds or renews this node's row.
  bool find_restored();
  Membership join();
  void disconnect(NodeId node);
  void free_leases_of(const std::vector<NodeId>& nodes);

  Database& db_;
  const NodeId node_;
  const bool shared_;
  Fence fence_ = 0;
  std::int64_t renewals_ = 0;
  std::int64_t confirmed_ = 0;
  /// Where the store was, and when PostgreSQL had started, as of the last `enrol`.
  std::string place_;
  std::string started_;
  bool restored_ = false;
  bool replaced_ = false;
  std::chrono::steady_clock::time_point enrolled_;
  std::set<std::string> assets_;
};

}  // namespace gridhall::postgres
