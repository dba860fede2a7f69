#include "server/store/sqlite/sqlite_store.hpp"

#include <algorithm>

#include "server/store/sql/sql_store.hpp"
#include "server/store/sqlite/filed_events.hpp"
#include "server/store/sqlite/log.hpp"
#include "server/store/sqlite/schema.hpp"

namespace gridhall::sqlite {
namespace {

/// A few milliseconds' worth, since moves wait behind a prune.
constexpr int rows_pruned_at_once = 2000;

/// Its sessions and events are those of its tables, as amended by its log.
class SqliteStore final : public sql::SqlStore {
 public:
  explicit SqliteStore(HeldDatabase held) : SqlStore(*held.database), held_(std::move(held)) {}

  void commit(const Batch& batch) override {
    log_.commit(batch, [&] {
      db_.run_over(batch.players,
                   "INSERT INTO players VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE "
                   "SET name = $2, folded_name = $3, registered = $4, token_hash = $5, seen = $6");
      write_seats(batch);
      write_keys_and_bans(batch);
      write_privacy(batch);
      contests_.write_tournaments(batch);
      contests_.write_ratings(batch);
      arenas_.write(batch.arenas);
    });
  }

  void probe() override {
    // Emptying the log first lets it be written from its start, which needs no new space.
    held_.watermark->checkpoint();
    db_.transact([&] {
      db_.run("DELETE FROM probe");
      db_.run("INSERT INTO probe VALUES (randomblob(131072))");
    });
  }

  bool has_room() override { return held_.lock->has_free(256 << 10); }

  bool prune(const Cutoffs& cutoffs) override {
    // Or the log could bring back what is removed.
    if (log_.file_older_than(cutoffs.history)) return true;
    int budget = rows_pruned_at_once;
    db_.transact([&] {
      for (const std::int64_t serial : ended_before(cutoffs.history, true)) {
        if (budget > 0) budget -= drop_history(serial, budget);
      }
      for (const std::int64_t serial : ended_before(cutoffs.sessions, false)) {
        if (budget > 0) budget -= drop_session(serial);
      }
      if (budget > 0) budget -= drop_leftovers(budget);
      budget -= db_.run(
          "DELETE FROM request_keys WHERE rowid IN (SELECT rowid FROM request_keys WHERE at < $1 "
          "LIMIT $2)",
          cutoffs.keys, std::max(budget, 0));
      if (budget > 0) budget -= contests_.prune(cutoffs, budget);
      if (budget > 0) budget -= drop_guests(cutoffs.history, budget);
      if (budget > 0 && arenas_.prune()) budget = 0;
    });
    return budget <= 0;
  }

  Assets keep_assets(const Assets& current) override {
    const auto needed = db_.all("SELECT DISTINCT asset FROM sessions WHERE status IN (0, 1)");
    Assets older;
    db_.transact([&] {
      for (const std::string& id : db_.all("SELECT id FROM assets")) {
        if (current.contains(id)) continue;
        if (std::ranges::count(needed, id) == 0) {
          db_.run("DELETE FROM assets WHERE id = $1", id);
        } else {
          older[id] = asset(id).value();
        }
      }
      sql::add_assets(db_, current);
    });
    return older;
  }

  LiveSessions live_sessions() override {
    return {.records = records("SELECT id, record, intact(record_digest, id, record) FROM sessions "
                               "WHERE status IN (0, 1)"),
            .last_serial = last_serial(db_),
            .tournaments =
                contests_.tournaments(db_.all("SELECT id FROM tournaments WHERE status IN (0, 1)")),
            .bans = bans()};
  }

  std::optional<SessionRow> session_part(const std::string& id, std::int64_t from,
                                         int most) override {
    auto row = db_.one<SessionRow>(
        "SELECT serial, id, game, status, listed, changed, asset, record, game_head, "
        "intact(record_digest, id, record), intact(head_digest, game_head) FROM sessions "
        "WHERE id = $1",
        id);
    if (!row) return row;
    row->game_pages = db_.map<std::int64_t>(
        "SELECT number, page, intact(digest, number, page) FROM game_pages WHERE serial = $1 AND "
        "number >= $2 ORDER BY number LIMIT $3",
        row->serial, from, most + 1);
    if (const Backlog::Changes* newer = log_.unfiled(id))
      row->update(newer->row.part(from, most + 1));
    row = row->part(from, most);
    std::erase_if(row->game_pages, [](const auto& page) { return page.second.empty(); });
    return row;
  }

  std::vector<std::string> list(const ListQuery& query) override {
    // Each status and game is one run of the index, so a page costs the same whatever is stored.
    std::vector<std::pair<Status, std::string>> runs;
    for (const Status status : {Status::waiting, Status::playing, Status::ended}) {
      if (query.status && query.status != status) continue;
      for (const std::string& game : query.game ? std::vector{*query.game} : games_with(status))
        runs.emplace_back(status, game);
    }
    auto serials = db_.all<std::int64_t>(
        "SELECT serial FROM sessions WHERE status = $1 AND listed = 1 AND game = $2 AND "
        "serial < $3 ORDER BY serial DESC LIMIT $4",
        runs, query.before_serial, query.limit);
    std::ranges::sort(serials, std::greater());
    serials.resize(std::min<std::size_t>(serials.size(), query.limit));
    return records(
        "SELECT id, record, intact(record_digest, id, record) FROM sessions "
        "WHERE serial = $1",
        serials);
  }

  std::vector<std::string> ended_sessions(PlayerId player, int limit) override {
    return db_.all(
        "SELECT id FROM seats CROSS JOIN sessions USING (serial) WHERE player = $1 AND "
        "ended IS NOT NULL ORDER BY ended DESC, id DESC LIMIT $2",
        player, limit);
  }

  std::vector<EventRow> events(const std::string& session, std::int64_t since, int limit) override {
    const Backlog::Changes* newer = log_.unfiled(session);
    if (newer != nullptr) since = std::max(since, newer->row.keep_events_from - 1);
    std::vector<EventRow> rows = filed_events(db_, session, since, limit);
    // After a restart, the log may also hold some that were filed.
    if (newer != nullptr)
      newer->events.read(session, rows.empty() ? since : rows.back().seq, limit, rows);
    return rows;
  }

 private:
  void write_seats(const Batch& batch) {
    const sql::SeatChanges seats(batch);
    db_.run_over(seats.vacated,
                 "DELETE FROM seats WHERE player = $1 AND serial = (SELECT serial FROM sessions "
                 "WHERE id = $2)");
    db_.run_over(seats.taken,
                 "INSERT OR IGNORE INTO seats SELECT serial, $1, iif(status = 2, changed, NULL) "
                 "FROM sessions WHERE id = $2");
    for (const SessionRow& row : batch.sessions) {
      if (row.status != Status::ended) continue;
      db_.run("UPDATE seats SET ended = $2 WHERE serial = $1 AND ended IS NULL", row.serial,
              row.changed);
    }
  }

  /// The latest record for each `id, record` that the statement gives.
  std::vector<std::string> records(const char* sql, const auto&... values) {
    std::vector<std::string> latest;
    const auto add = [&](const sql::Row& found) {
      const Backlog::Changes* newer = log_.unfiled(std::string(found.text(0)));
      latest.emplace_back(newer != nullptr ? newer->row.record : found.text(1));
    };
    db_.each(add, sql, values...);
    return latest;
  }

  std::vector<std::string> games_with(Status status) {
    std::vector<std::string> games;
    while (auto next = db_.one("SELECT game FROM sessions WHERE status = $1 AND listed = 1 AND "
                               "game > $2 ORDER BY game LIMIT 1",
                               status, games.empty() ? std::string_view() : games.back())) {
      games.push_back(std::move(*next));
    }
    return games;
  }

  std::vector<std::int64_t> ended_before(Time cutoff, bool has_history) {
    return db_.all<std::int64_t>(
        "SELECT serial FROM sessions INDEXED BY ended_by_age WHERE status = 2 AND "
        "has_history = $1 AND changed < $2 LIMIT $3",
        has_history, cutoff, rows_pruned_at_once);
  }

  /// Returns how many rows changed. A history longer than `budget` takes several calls.
  int drop_history(std::int64_t serial, int budget) {
    const auto dropped = static_cast<int>(drop_filed_events(db_, serial, INT64_MAX, budget));
    if (dropped >= budget) return dropped;
    return dropped + db_.run("UPDATE sessions SET has_history = 0 WHERE serial = $1", serial);
  }

  int drop_session(std::int64_t serial) {
    return db_.run("INSERT INTO leftovers VALUES ($1)", serial) +
           db_.run("DELETE FROM seats WHERE serial = $1", serial) +
           db_.run("DELETE FROM sessions WHERE serial = $1", serial);
  }

  int drop_leftovers(int budget) {
    int dropped = 0;
    for (const auto serial : db_.all<std::int64_t>("SELECT * FROM leftovers LIMIT $1", budget)) {
      dropped += db_.run(
          "DELETE FROM game_pages WHERE rowid IN (SELECT rowid FROM game_pages WHERE serial = $1 "
          "LIMIT $2)",
          serial, budget - dropped);
      if (dropped < budget) dropped += db_.run("DELETE FROM leftovers WHERE serial = $1", serial);
      if (dropped == budget) break;
    }
    return dropped;
  }

  /// Returns how many it looked at.
  int drop_guests(Time cutoff, int budget) {
    const std::vector<PlayerId> guests = next_old_guests(cutoff, budget);
    db_.run_over(guests,
                 "DELETE FROM players WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM seats WHERE "
                 "player = $1)");
    return static_cast<int>(guests.size());
  }

  HeldDatabase held_;
  Database& db_ = *held_.database;
  Log log_{db_};
};

}  // namespace

std::unique_ptr<Store> make_store(HeldDatabase held) {
  return std::make_unique<SqliteStore>(std::move(held));
}

}  // namespace gridhall::sqlite
