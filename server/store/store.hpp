#pragma once

#include <stdexcept>

#include "server/store/cluster_store.hpp"
#include "server/store/contest_store.hpp"

namespace gridhall {

class StoreError : public std::runtime_error {
 public:
  explicit StoreError(const std::string& message, bool maybe_stored = false)
      : std::runtime_error(message), maybe_stored_(maybe_stored) {}

  /// The write may have taken effect all the same, so it can be neither confirmed nor denied.
  bool maybe_stored() const { return maybe_stored_; }

 private:
  bool maybe_stored_;
};

struct LiveSessions {
  std::vector<std::string> records;
  /// The highest serial ever stored, or 0.
  std::int64_t last_serial = 0;
  /// The unfinished ones.
  std::vector<TournamentRow> tournaments;
  Bans bans;
  Membership membership;
};

struct ListQuery {
  std::optional<std::string> game;
  std::optional<Status> status;
  std::int64_t before_serial = 0;
  int limit = 0;
};

/// What is older than these times is removed.
struct Cutoffs {
  /// The events of sessions that ended before this, and guests last seen before it with no session.
  Time history;
  /// The rest of a session whose events are gone, ended tournaments, and players' histories.
  Time sessions;
  Time keys;
};

/// Asset bytes by id.
using Assets = std::map<std::string, std::string>;

/// Where the server's truth lives. One thread uses it at a time, and any member may throw a
/// StoreError. Moves wait for that thread, so a read's cost goes by what it returns, not by what is
/// stored.
class Store {
 public:
  virtual ~Store() = default;

  /// Returns only once the batch would survive a crash.
  virtual void commit(const Batch& batch) = 0;
  /// Throws unless a batch of some size could be committed now.
  virtual void probe() = 0;
  /// Whether its disk has a quarter of a megabyte free. It takes a moment, and stores nothing.
  virtual bool has_room() { return true; }
  /// Removes a bounded amount, and says whether more is due.
  virtual bool prune(const Cutoffs& cutoffs) = 0;
  /// Stores the current assets, drops those that no live session needs, and returns the older
  /// ones that some live session does.
  virtual Assets keep_assets(const Assets& current) = 0;
  /// Such as one that another node has stored since.
  virtual std::optional<std::string> asset(const std::string& id) = 0;

  /// Of a store that nodes share, only those that this node owns.
  virtual LiveSessions live_sessions() = 0;
  /// With at most `most` of its pages, from number `from`.
  virtual std::optional<SessionRow> session_part(const std::string& id, std::int64_t from,
                                                 int most) = 0;
  std::optional<SessionRow> session(const std::string& id) { return session_part(id, 0, 1 << 30); }
  /// The records of listed sessions, highest serial first.
  virtual std::vector<std::string> list(const ListQuery& query) = 0;
  /// The ids of ended sessions in which the player sat, latest first.
  virtual std::vector<std::string> ended_sessions(PlayerId player, int limit) = 0;

  /// In order, from the first kept event with a `seq` over `since`.
  virtual std::vector<EventRow> events(const std::string& session, std::int64_t since,
                                       int limit) = 0;
  std::optional<std::string> receipt(const std::string& session, int turn);

  virtual std::optional<PlayerRow> player(const std::string& token_hash) = 0;
  virtual std::optional<PlayerRow> player_with_id(PlayerId id) = 0;
  /// Who has registered the name, or 0.
  virtual PlayerId name_owner(const std::string& folded_name) = 0;
  virtual Privacy privacy(PlayerId player) = 0;
  /// That player's row. For player 0, who is nobody yet, anyone's up to `most_keys_read`.
  virtual std::vector<KeyRow> keys(const std::string& key_hash, PlayerId player) = 0;
  static constexpr int most_keys_read = 16;

  virtual ContestStore& contests() = 0;
  virtual ArenaStore& arenas() = 0;
  virtual ClusterStore& cluster() { throw StoreError("this kind of store cannot be shared"); }
};

}  // namespace gridhall
