#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/time.hpp"

// What a store keeps so that several nodes can share it.
namespace gridhall {

/// Never 0, which stands for nobody.
using PlayerId = std::int64_t;
/// One run of one server.
using NodeId = std::int64_t;
/// The number under which a node holds its leases. It gets a higher one each time that it reaches
/// the store anew, and no write under an earlier one succeeds. Never 0.
using Fence = std::int64_t;

/// How long a node may go without a commit before the others take its sessions.
inline constexpr Duration lease_length{5'000};
inline constexpr int most_nodes = 256;

/// The reply to a request that another node passed on, for when the bus loses it.
struct AnswerRow {
  NodeId gateway = 0;
  std::int64_t connection = 0;
  std::int64_t number = 0;
  std::string sealed;
};

/// What counts against the limits on one player.
struct Holdings {
  std::int64_t sessions = 0;
  /// With analyses.
  std::int64_t bot_games = 0;
  std::int64_t cells = 0;
  std::int64_t tournaments = 0;

  void add(const Holdings& more, int sign = 1) {
    for (const auto part :
         {&Holdings::sessions, &Holdings::bot_games, &Holdings::cells, &Holdings::tournaments})
      this->*part = std::max<std::int64_t>(this->*part + sign * more.*part, 0);
  }
  bool operator==(const Holdings&) const = default;
};

/// A player's part in an unfinished session or tournament. It goes with the lease.
struct HoldingRow {
  std::string lease;
  PlayerId player = 0;
  Holdings amount;
};

/// One of so many equal parts of the free leases, each of which one node adopts.
struct Lot {
  int share = 0;
  int shares = 1;
};

/// A node's further part of a batch.
struct ClusterChanges {
  /// Sessions and tournaments whose leases go to whoever adopts them.
  std::vector<std::string> released;
  /// For those of them that are meant for one node.
  std::map<std::string, Lot> lots;
  /// All the rows of each lease that they name.
  std::vector<HoldingRow> holdings;
  /// For every other node to read.
  std::vector<std::string> notices;
  /// Who is connected here. An empty text says that the player has gone.
  std::map<PlayerId, std::string> attendance;
  /// For those of them who have any under way.
  std::map<PlayerId, std::int64_t> analyses;
  std::vector<AnswerRow> answers;
  std::vector<std::string> ended_claims;
  std::vector<std::int64_t> matched_seeks;

  /// Another node may have changed a player since this one read it, so a stored name or token is
  /// replaced only for these.
  std::set<PlayerId> renamed;
  std::set<PlayerId> given_new_token;
  /// Whether the node's clients can reach other nodes just now.
  bool in_touch = false;

  bool empty() const {
    return released.empty() && notices.empty() && attendance.empty() && answers.empty() &&
           ended_claims.empty() && matched_seeks.empty() && holdings.empty();
  }
};

struct AttendanceRow {
  PlayerId player = 0;
  Fence fence = 0;
  std::string text;
};

/// A node's place among the others, as of when it reached the store.
struct Membership {
  NodeId node = 0;
  Fence fence = 0;
  /// Under `most_nodes`, and no other node's.
  int slot = 0;
  /// The same for all who share the store, and for nobody else. It may differ each time.
  std::string cluster;
  /// Notices from now on come after this.
  std::string cursor;
  /// On the other nodes.
  std::vector<AttendanceRow> attendance;
  /// The store is not as this node left it, so what its clients were told may no longer hold.
  bool restored = false;
};

}  // namespace gridhall
