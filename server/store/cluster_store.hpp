#pragma once

#include "server/store/rows.hpp"

namespace gridhall {

struct Peer {
  NodeId node = 0;
  Fence fence = 0;
  /// Since its last commit that said it was in touch.
  Duration silent_for{};
};

struct Adopted {
  struct Session {
    std::string record;
    /// False if it was released as soon as it was made.
    bool interrupted = true;
  };
  std::vector<Session> sessions;
  std::vector<TournamentRow> tournaments;
};

struct Notices {
  std::vector<std::string> texts;
  std::string cursor;
};

/// Texts by id.
using SeekRows = std::map<std::int64_t, std::string>;

struct RecordPage {
  std::vector<std::string> records;
  std::int64_t total = 0;
};

/// The part of a Store through which nodes agree. What it writes takes effect at once. After any
/// failure, commits fail until `Store::live_sessions` has said again what this node owns.
class ClusterStore {
 public:
  virtual ~ClusterStore() = default;

  /// This node too, in order of id.
  virtual std::vector<Peer> peers() = 0;
  /// Frees the leases of nodes that have stopped committing.
  virtual void evict_lapsed() = 0;
  /// Takes a bounded number of free leases: those in one of `shares` equal parts, and any that have
  /// been free for a while.
  virtual Adopted adopt(int share, int shares) = 0;
  /// Empty if no unfinished session or tournament has that id, and 0 while its lease is free.
  virtual std::optional<Fence> owner_of(const std::string& id) = 0;
  /// Those of the ids that have no lease.
  virtual std::vector<std::string> finished(const std::vector<std::string>& ids) = 0;
  virtual std::int64_t last_serial() = 0;

  /// Other nodes' notices that were committed after the cursor was made, in order.
  virtual Notices notices(const std::string& cursor) = 0;
  /// For a connection of this node.
  virtual std::optional<std::string> answer(std::int64_t connection, std::int64_t number) = 0;
  /// Whether this node has the name to itself, which lasts until a commit ends the claim.
  virtual bool claim(const std::string& name) = 0;

  /// The records of the sessions that have an event past the given `seq`, by id. One that is not
  /// stored gets an empty text.
  virtual std::map<std::string, std::string> moved_on(
      const std::map<std::string, std::int64_t>& seqs) = 0;
  /// The records of unfinished sessions in which the player has a stored seat.
  virtual std::vector<std::string> unfinished_sessions_of(PlayerId player) = 0;
  /// For each of the players, what is on other nodes or on its way between two.
  virtual std::map<PlayerId, Holdings> holdings_elsewhere(const std::vector<PlayerId>& players) = 0;
  /// Highest serial first.
  virtual RecordPage unfinished_sessions(std::int64_t offset, int limit) = 0;
  /// Unfinished ones whose record holds the text, without their fixtures.
  virtual std::vector<TournamentRow> tournaments_mentioning(const std::string& text) = 0;

  /// Adds seeks of this node's, and returns the other nodes' that nobody has taken.
  virtual SeekRows offer_seeks(const SeekRows& seeks) = 0;
  /// Returns those that nobody had taken.
  virtual std::vector<std::int64_t> withdraw_seeks(const std::vector<std::int64_t>& ids) = 0;
  /// Takes all of them for a game, or none.
  virtual bool take_seeks(const std::vector<std::int64_t>& ids) = 0;
  virtual void return_seeks(const std::vector<std::int64_t>& ids) = 0;
};

}  // namespace gridhall
