#include "server/store/sqlite/schema.hpp"

#include <fmt/core.h>

#include <array>

namespace gridhall::sqlite {
namespace {

constexpr std::int64_t application_id = 0x47524448;  // "GRDH"

/// Reading every page of a larger store would make start-up grow with the games that have ended.
constexpr std::int64_t most_bytes_checked_whole = std::int64_t{32} << 20;

constexpr std::string_view first_schema = R"(
  CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    registered INTEGER NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    seen INTEGER NOT NULL);
  CREATE UNIQUE INDEX registered_names ON players (folded_name) WHERE registered;
  CREATE INDEX guests_by_age ON players (seen) WHERE NOT registered;

  -- AUTOINCREMENT remembers the highest serial even after its session is removed.
  CREATE TABLE sessions (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    status INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    has_history INTEGER NOT NULL DEFAULT 1,
    asset TEXT NOT NULL,
    record TEXT NOT NULL,
    game_head TEXT NOT NULL);
  CREATE INDEX sessions_by_kind ON sessions (status, listed, game, serial);
  CREATE INDEX ended_by_age ON sessions (has_history, changed) WHERE status = 2;

  CREATE TABLE game_pages (
    session TEXT NOT NULL,
    number INTEGER NOT NULL,
    page TEXT NOT NULL,
    PRIMARY KEY (session, number));

  CREATE TABLE seats (
    player INTEGER NOT NULL,
    session TEXT NOT NULL,
    PRIMARY KEY (player, session)) WITHOUT ROWID;
  CREATE INDEX seats_by_session ON seats (session);

  CREATE TABLE events (
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    line TEXT NOT NULL,
    secrets TEXT NOT NULL,
    receipt TEXT NOT NULL,
    PRIMARY KEY (session, seq)) WITHOUT ROWID;

  CREATE TABLE request_keys (
    key_hash TEXT NOT NULL,
    player INTEGER NOT NULL,
    at INTEGER NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (key_hash, player));
  CREATE INDEX request_keys_by_age ON request_keys (at);

  CREATE TABLE assets (id TEXT PRIMARY KEY, bytes BLOB NOT NULL);

  CREATE TABLE probe (filler BLOB NOT NULL);
)";

constexpr std::string_view add_contests = R"(
  CREATE TABLE ratings (
    folded_name TEXT NOT NULL,
    pool TEXT NOT NULL,
    name TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    last_game INTEGER NOT NULL,
    PRIMARY KEY (folded_name, pool)) WITHOUT ROWID;
  CREATE INDEX leaderboards ON ratings (pool, rating DESC, folded_name);

  CREATE TABLE rated_games (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    folded_name TEXT NOT NULL,
    pool TEXT NOT NULL,
    name TEXT NOT NULL,
    session TEXT NOT NULL,
    at INTEGER NOT NULL,
    opponents TEXT NOT NULL,
    points REAL NOT NULL,
    score INTEGER NOT NULL,
    rating_before REAL NOT NULL,
    rating_after REAL NOT NULL);
  CREATE INDEX rated_games_by_player ON rated_games (folded_name, serial);

  CREATE TABLE tournaments (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    status INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    record TEXT NOT NULL);
  CREATE INDEX tournaments_by_age ON tournaments (status, changed);

  CREATE TABLE fixtures (
    tournament INTEGER NOT NULL,
    number INTEGER NOT NULL,
    fixture TEXT NOT NULL,
    PRIMARY KEY (tournament, number)) WITHOUT ROWID;
)";

/// An entry's layout is in log_entry.cpp.
constexpr std::string_view add_log =
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL)";

constexpr std::string_view compress_log =
    "ALTER TABLE log ADD COLUMN full_size INTEGER NOT NULL DEFAULT 0";

constexpr std::string_view add_bans =
    "CREATE TABLE bans (subject TEXT PRIMARY KEY, ban TEXT NOT NULL)";

/// Ids are scattered on purpose. By serial, the rows of games in progress lie together at the end
/// of each table, and a commit writes few pages however much is stored.
constexpr std::string_view key_by_serial = R"(
  ALTER TABLE game_pages RENAME TO pages_by_id;
  CREATE TABLE game_pages (
    serial INTEGER NOT NULL,
    number INTEGER NOT NULL,
    page TEXT NOT NULL,
    PRIMARY KEY (serial, number));
  INSERT INTO game_pages SELECT serial, number, page
    FROM sessions CROSS JOIN pages_by_id ON session = id;
  DROP TABLE pages_by_id;

  ALTER TABLE seats RENAME TO seats_by_id;
  CREATE TABLE seats (
    player INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (player, serial)) WITHOUT ROWID;
  INSERT INTO seats SELECT player, serial FROM sessions CROSS JOIN seats_by_id ON session = id;
  DROP TABLE seats_by_id;
  CREATE INDEX seats_by_session ON seats (serial);

  ALTER TABLE events RENAME TO events_by_id;
  CREATE TABLE events (
    serial INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    line TEXT NOT NULL,
    secrets TEXT NOT NULL,
    receipt TEXT NOT NULL,
    PRIMARY KEY (serial, seq)) WITHOUT ROWID;
  INSERT INTO events SELECT serial, seq, turn, line, secrets, receipt
    FROM sessions CROSS JOIN events_by_id ON session = id;
  DROP TABLE events_by_id;
)";

/// A seat knows when its session ended, so a player's latest are one run of an index. A session's
/// pages can be too many to remove at once, so they outlast it as leftovers.
constexpr std::string_view bound_costs = R"(
  ALTER TABLE seats RENAME TO seats_by_player;
  CREATE TABLE seats (
    serial INTEGER NOT NULL,
    player INTEGER NOT NULL,
    ended INTEGER,
    PRIMARY KEY (serial, player)) WITHOUT ROWID;
  INSERT INTO seats SELECT serial, player, iif(status = 2, changed, NULL)
    FROM sessions CROSS JOIN seats_by_player USING (serial);
  DROP TABLE seats_by_player;
  CREATE INDEX seats_by_end ON seats (player, ended);

  CREATE TABLE leftovers (serial INTEGER PRIMARY KEY);
)";

/// See watermark.hpp and digest.hpp. The row of `progress` keeps its size, so that a page torn in a
/// checkpoint reads as the old count or the new. Rows from before this step have no digest.
constexpr std::string_view notice_damage = R"(
  CREATE TABLE progress (commits TEXT NOT NULL, lineage INTEGER NOT NULL, at TEXT NOT NULL);
  INSERT INTO progress VALUES (printf('%018d', 0), random(), datetime());

  ALTER TABLE log ADD COLUMN digest INTEGER;
  ALTER TABLE sessions ADD COLUMN record_digest INTEGER;
  ALTER TABLE sessions ADD COLUMN head_digest INTEGER;
  ALTER TABLE game_pages ADD COLUMN digest INTEGER;
  ALTER TABLE events ADD COLUMN digest INTEGER;
)";

constexpr std::string_view add_arenas = R"(
  CREATE TABLE arenas (
    id TEXT PRIMARY KEY,
    organiser INTEGER NOT NULL,
    created INTEGER NOT NULL,
    due INTEGER NOT NULL,
    summary TEXT NOT NULL);
  CREATE TABLE arena_items (name TEXT PRIMARY KEY, full_size INTEGER NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE arena_leftovers (prefix TEXT PRIMARY KEY);
)";

constexpr std::string_view add_privacy = R"(
  CREATE TABLE hidden_players (player INTEGER PRIMARY KEY);
  CREATE TABLE blocks (
    player INTEGER NOT NULL,
    blocked INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player, blocked)) WITHOUT ROWID;
  CREATE TRIGGER drop_privacy AFTER DELETE ON players BEGIN
    DELETE FROM hidden_players WHERE player = OLD.id;
    DELETE FROM blocks WHERE player = OLD.id;
  END;
)";

constexpr std::string_view add_acts = R"(
  CREATE TABLE acts (
    tournament INTEGER NOT NULL,
    number INTEGER NOT NULL,
    act TEXT NOT NULL,
    PRIMARY KEY (tournament, number)) WITHOUT ROWID;
)";

/// See filed_events.hpp. A run may begin with events that are no longer kept.
constexpr std::string_view add_event_runs = R"(
  CREATE TABLE event_runs (
    serial INTEGER NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    events BLOB NOT NULL,
    full_size INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    PRIMARY KEY (serial, last_seq));
  ALTER TABLE sessions ADD COLUMN keep_events_from INTEGER NOT NULL DEFAULT 0;
)";

}  // namespace

std::span<const std::string_view> migrations() {
  static constexpr std::array steps{first_schema, add_contests,  add_log,     compress_log,
                                    add_bans,     key_by_serial, bound_costs, notice_damage,
                                    add_arenas,   add_privacy,   add_acts,    add_event_runs};
  return steps;
}

void check_store(Database& database) {
  if (database.number("PRAGMA application_id") != application_id) {
    throw StoreError("it is damaged, or not a Gridhall store");
  }
  if (const auto version = database.number("PRAGMA user_version");
      version > std::ssize(migrations())) {
    throw StoreError(fmt::format("a newer Gridhall wrote it (format {}; this one reads up to {})",
                                 version, migrations().size()));
  }
  const auto bytes = database.number("PRAGMA page_count") * database.number("PRAGMA page_size");
  if (bytes <= most_bytes_checked_whole && database.one("PRAGMA quick_check(1)") != "ok") {
    throw StoreError("it is damaged; restore a backup");
  }
}

void check_digests(Database& database) {
  database.run_script(R"(
    SELECT sum(intact(digest, number, entry, full_size)) FROM log;
    SELECT sum(intact(record_digest, id, record) + intact(head_digest, game_head)) FROM sessions;
    SELECT sum(intact(digest, number, page)) FROM game_pages;
    SELECT sum(intact(digest, first_seq, last_seq, events, full_size)) FROM event_runs;
    SELECT sum(intact(digest, seq, turn, line, secrets, receipt)) FROM events)");
}

std::int64_t last_serial(Database& database) {
  return database.number(
      "SELECT max(seq) FROM sqlite_sequence WHERE name IN ('sessions', 'tournaments')");
}

void migrate(Database& database, std::span<const std::string_view> steps) {
  const std::int64_t version = database.number("PRAGMA user_version");
  if (version >= std::ssize(steps)) return;
  database.transact([&] {
    for (const std::string_view step : steps.subspan(version))
      database.run_script(std::string(step));
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    application_id, steps.size()));
  });
}

}  // namespace gridhall::sqlite
