#include "server/store/sqlite_store.hpp"

#include <algorithm>
#include <set>

#include "server/store/sqlite_contests.hpp"

namespace gridhall {
namespace {

using sqlite::Blob;
using sqlite::Query;

/// A few milliseconds' worth, since moves wait behind a prune.
constexpr int rows_pruned_at_once = 2000;

class SqliteStore final : public Store {
 public:
  SqliteStore(std::unique_ptr<FolderLock> lock, std::unique_ptr<sqlite::Database> database)
      : lock_(std::move(lock)), db_(std::move(database)) {}

  void commit(const Batch& batch) override {
    db_->transact([&] {
      for (const PlayerRow& row : batch.players) {
        db_->run(
            "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE SET "
            "name = ?2, folded_name = ?3, registered = ?4, token_hash = ?5, seen = ?6",
            row.id, row.name, row.folded_name, row.registered, row.token_hash, row.seen);
      }
      for (const EventRow& row : batch.events) {
        db_->run("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", row.session, row.seq, row.turn,
                 row.line, row.secrets, row.receipt);
      }
      for (const SessionRow& row : batch.sessions) put(row);
      for (const SeatRow& row : batch.seats) {
        db_->run("INSERT OR IGNORE INTO seats VALUES (?, ?)", row.player, row.session);
      }
      for (const KeyRow& row : batch.keys) {
        db_->run("INSERT OR REPLACE INTO request_keys VALUES (?, ?, ?, ?)", row.key_hash,
                 row.player, row.at, Blob{row.sealed});
      }
      contests_.write(batch);
    });
  }

  void probe() override {
    // Emptying the log first lets it be written from its start, which needs no new space.
    db_->run("PRAGMA wal_checkpoint(PASSIVE)");
    db_->transact([&] {
      db_->run("DELETE FROM probe");
      db_->run("INSERT INTO probe VALUES (randomblob(131072))");
    });
  }

  bool prune(const Cutoffs& cutoffs) override {
    int budget = rows_pruned_at_once;
    db_->transact([&] {
      for (const std::string& id : ended_before(cutoffs.history, true)) {
        if (budget > 0) budget -= drop_history(id, budget);
      }
      for (const std::string& id : ended_before(cutoffs.sessions, false)) {
        if (budget > 0) budget -= drop_session(id);
      }
      budget -= db_->run(
          "DELETE FROM request_keys WHERE rowid IN (SELECT rowid FROM request_keys WHERE at < ? "
          "LIMIT ?)",
          cutoffs.keys, std::max(budget, 0));
      budget -= db_->run(
          "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE NOT registered AND "
          "seen < ? AND NOT EXISTS (SELECT 1 FROM seats WHERE player = id) LIMIT ?)",
          cutoffs.history, std::max(budget, 0));
      budget -= contests_.prune(cutoffs, std::max(budget, 0));
    });
    return budget <= 0;
  }

  Assets keep_assets(const Assets& current) override {
    const auto stored = db_->query("SELECT id FROM assets").texts();
    const auto needed =
        db_->query("SELECT DISTINCT asset FROM sessions WHERE status IN (0, 1)").texts();
    Assets older;
    db_->transact([&] {
      for (const auto& [id, bytes] : current) {
        if (std::ranges::count(stored, id) != 0) continue;
        db_->run("INSERT INTO assets VALUES (?, ?)", id, Blob{bytes});
      }
      for (const std::string& id : stored) {
        if (current.contains(id)) continue;
        if (std::ranges::count(needed, id) == 0) {
          db_->run("DELETE FROM assets WHERE id = ?", id);
        } else {
          older[id] = db_->query("SELECT bytes FROM assets WHERE id = ?", id).texts().at(0);
        }
      }
    });
    return older;
  }

  LiveSessions live_sessions() override {
    LiveSessions live{db_->query("SELECT record FROM sessions WHERE status IN (0, 1)").texts(),
                      db_->number("SELECT seq FROM sqlite_sequence WHERE name = 'sessions'")};
    contests_.add_live(live);
    return live;
  }

  std::optional<SessionRow> session(const std::string& id) override {
    Query found = db_->query(
        "SELECT serial, game, status, listed, changed, asset, record, game_head FROM sessions "
        "WHERE id = ?",
        id);
    if (!found.next()) return std::nullopt;
    SessionRow row{id,
                   found.number(0),
                   found.text(1),
                   static_cast<Status>(found.number(2)),
                   found.number(3) != 0,
                   found.time(4),
                   found.text(5),
                   found.text(6),
                   found.text(7)};
    for (Query pages = db_->query("SELECT number, page FROM game_pages WHERE session = ?", id);
         pages.next();) {
      row.game_pages[pages.number(0)] = pages.text(1);
    }
    return row;
  }

  std::vector<std::string> list(const ListQuery& query) override {
    // Each status and game is one run of the index, so a page costs the same whatever is stored.
    std::set<std::int64_t, std::greater<>> serials;
    for (const Status status : {Status::waiting, Status::playing, Status::ended}) {
      if (query.status && query.status != status) continue;
      for (const std::string& game : query.game ? std::vector{*query.game} : games_with(status)) {
        for (Query run =
                 db_->query("SELECT serial FROM sessions WHERE status = ? AND listed = 1 AND "
                            "game = ? AND serial < ? ORDER BY serial DESC LIMIT ?",
                            static_cast<int>(status), game, query.before_serial, query.limit);
             run.next();) {
          serials.insert(run.number(0));
        }
      }
    }
    std::vector<std::string> records;
    for (const std::int64_t serial : serials) {
      if (std::ssize(records) == query.limit) break;
      records.push_back(
          db_->query("SELECT record FROM sessions WHERE serial = ?", serial).texts().at(0));
    }
    return records;
  }

  std::vector<std::string> ended_sessions(PlayerId player, int limit) override {
    return db_
        ->query(
            "SELECT id FROM seats CROSS JOIN sessions ON id = session WHERE player = ? AND "
            "status = 2 ORDER BY changed DESC, id DESC LIMIT ?",
            player, limit)
        .texts();
  }

  std::vector<EventRow> events(const std::string& session, std::int64_t since, int limit) override {
    std::vector<EventRow> rows;
    for (Query found = db_->query("SELECT seq, line, secrets, turn, receipt FROM events WHERE "
                                  "session = ? AND seq > ? ORDER BY seq LIMIT ?",
                                  session, since, limit);
         found.next();) {
      rows.push_back({session, found.number(0), found.text(1), found.text(2),
                      static_cast<int>(found.number(3)), found.text(4)});
    }
    return rows;
  }

  std::optional<std::string> receipt(const std::string& session, int turn) override {
    Query found =
        db_->query("SELECT receipt FROM events WHERE session = ? AND turn = ? AND receipt != ''",
                   session, turn);
    if (!found.next()) return std::nullopt;
    return found.text(0);
  }

  std::optional<PlayerRow> player(const std::string& token_hash) override {
    Query found = db_->query(
        "SELECT id, name, folded_name, registered, seen FROM players WHERE token_hash = ?",
        token_hash);
    if (!found.next()) return std::nullopt;
    return PlayerRow{found.number(0),      found.text(1), found.text(2),
                     found.number(3) != 0, token_hash,    found.time(4)};
  }

  PlayerId name_owner(const std::string& folded_name) override {
    Query found =
        db_->query("SELECT id FROM players WHERE registered AND folded_name = ?", folded_name);
    return found.next() ? found.number(0) : 0;
  }

  std::vector<KeyRow> keys(const std::string& key_hash) override {
    std::vector<KeyRow> rows;
    for (Query found =
             db_->query("SELECT player, at, sealed FROM request_keys WHERE key_hash = ?", key_hash);
         found.next();) {
      rows.push_back({key_hash, found.number(0), found.time(1), found.text(2)});
    }
    return rows;
  }

  ContestStore& contests() override { return contests_; }

 private:
  void put(const SessionRow& row) {
    db_->run(
        "INSERT INTO sessions VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7, ?8, ?9) ON CONFLICT (serial) "
        "DO UPDATE SET status = ?4, changed = ?6, record = ?8, game_head = ?9",
        row.serial, row.id, row.game, static_cast<int>(row.status), row.listed, row.changed,
        row.asset, row.record, row.game_head);
    for (const auto& [number, page] : row.game_pages) {
      if (page.empty()) {
        db_->run("DELETE FROM game_pages WHERE session = ? AND number = ?", row.id, number);
      } else {
        db_->run("INSERT INTO game_pages VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET page = ?3",
                 row.id, number, page);
      }
    }
    if (row.keep_events_from > 1) {
      db_->run("DELETE FROM events WHERE session = ? AND seq < ?", row.id, row.keep_events_from);
    }
  }

  std::vector<std::string> games_with(Status status) {
    std::vector<std::string> games;
    while (true) {
      const auto next =
          db_->query(
                 "SELECT game FROM sessions WHERE status = ? AND listed = 1 AND game > ? "
                 "ORDER BY game LIMIT 1",
                 static_cast<int>(status), games.empty() ? std::string_view() : games.back())
              .texts();
      if (next.empty()) return games;
      games.push_back(next.front());
    }
  }

  std::vector<std::string> ended_before(Time cutoff, bool has_history) {
    return db_
        ->query(
            "SELECT id FROM sessions INDEXED BY ended_by_age WHERE status = 2 AND "
            "has_history = ? AND changed < ? LIMIT ?",
            has_history, cutoff, rows_pruned_at_once)
        .texts();
  }

  /// Returns how many rows changed. A history longer than `budget` takes several calls.
  int drop_history(const std::string& id, int budget) {
    const int dropped = db_->run(
        "DELETE FROM events WHERE session = ?1 AND seq < ?2 + (SELECT min(seq) FROM events WHERE "
        "session = ?1)",
        id, budget);
    if (dropped == budget) return dropped;
    return dropped + db_->run("UPDATE sessions SET has_history = 0 WHERE id = ?", id);
  }

  int drop_session(const std::string& id) {
    // Whole, or a later load would find a game with pages missing.
    return db_->run("DELETE FROM game_pages WHERE session = ?", id) +
           db_->run("DELETE FROM seats WHERE session = ?", id) +
           db_->run("DELETE FROM sessions WHERE id = ?", id);
  }

  std::unique_ptr<FolderLock> lock_;
  std::unique_ptr<sqlite::Database> db_;
  SqliteContests contests_{*db_};
};

}  // namespace

std::unique_ptr<Store> make_sqlite_store(std::unique_ptr<FolderLock> lock,
                                         std::unique_ptr<sqlite::Database> database) {
  return std::make_unique<SqliteStore>(std::move(lock), std::move(database));
}

}  // namespace gridhall
