#pragma once

#include "server/store/sql/arenas.hpp"
#include "server/store/sql/contests.hpp"

namespace gridhall::sql {

/// The part of a store whose tables and statements are alike in SQLite and in PostgreSQL.
class SqlStore : public Store {
 public:
  explicit SqlStore(Database& database) : contests_(database), arenas_(database), db_(database) {}

  std::optional<PlayerRow> player(const std::string& token_hash) final;
  std::optional<PlayerRow> player_with_id(PlayerId id) final;
  PlayerId name_owner(const std::string& folded_name) final;
  Privacy privacy(PlayerId player) final;
  std::vector<KeyRow> keys(const std::string& key_hash, PlayerId player) final;
  std::optional<std::string> asset(const std::string& id) final {
    return db_.one("SELECT bytes FROM assets WHERE id = $1", id);
  }
  ContestStore& contests() final { return contests_; }
  ArenaStore& arenas() final { return arenas_; }

 protected:
  void write_keys_and_bans(const Batch& batch);
  void write_privacy(const Batch& batch);
  /// The next of the guests last seen before `cutoff`, so that those who must be kept are not all
  /// passed over in each step of pruning. After fewer than `limit`, it starts again.
  std::vector<PlayerId> next_old_guests(Time cutoff, int limit);
  Bans bans() { return db_.map<std::string>("SELECT subject, ban FROM bans"); }

  Contests contests_;
  Arenas arenas_;

 private:
  Database& db_;
  std::pair<Time, PlayerId> last_old_guest_;
};

/// By how the batch leaves them.
struct SeatChanges {
  explicit SeatChanges(const Batch& batch);
  std::vector<SeatRow> taken;
  std::vector<SeatRow> vacated;
};

/// Stores those that are not stored yet.
void add_assets(Database& database, const Assets& assets);

}  // namespace gridhall::sql
