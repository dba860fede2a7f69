#include "server/store/postgres/postgres_store.hpp"

#include <fmt/format.h>

#include <random>

#include "server/store/postgres/schema.hpp"
#include "server/store/postgres/sessions.hpp"
#include "server/store/postgres/sharing.hpp"
#include "server/store/sql/sql_store.hpp"

namespace gridhall::postgres {
namespace {

/// A few milliseconds' worth, since moves wait behind a prune.
constexpr int prune_budget = 1000;
/// With the time to connect again, short enough for a server to stop within ten seconds.
constexpr Duration patience_while_serving{4'000};

NodeId new_node_id() {
  std::random_device source;
  return std::uniform_int_distribution<NodeId>(1)(source);
}

class PostgresStore final : public sql::SqlStore {
 public:
  PostgresStore(std::unique_ptr<Database> database, NodeId node, bool shared)
      : SqlStore(*database), database_(std::move(database)), node_(node), shared_(shared) {
    lease_.enrol();
  }

  ~PostgresStore() override {
    try {
      lease_.leave();
    } catch (const std::exception&) {
      // Then the lease lapses by itself.
    }
  }

  void commit(const Batch& batch) override {
    try {
      db_.transact([&] { write(batch); });
      lease_.confirm();
    } catch (const StoreError& error) {
      throw StoreError(error.what(), error.maybe_stored() && !batch.changes_nothing());
    }
  }

  void probe() override {
    lease_.renew(false);
    if (!has_room()) throw StoreError("its disk is full");
  }

  bool has_room() override { return db_.number("SELECT has_room()") != 0; }

  bool prune(const Cutoffs& cutoffs) override {
    int dropped = 0;
    db_.transact([&] {
      if (db_.number("SELECT pg_try_advisory_xact_lock($1)", Lock::pruning) == 0) return;
      db_.run("UPDATE gridhall SET used_serial = $1 WHERE used_serial < $1",
              sharing_.last_serial());
      dropped += prune_sessions(db_, cutoffs, prune_budget);
      dropped += db_.run(
          "DELETE FROM request_keys WHERE ctid = ANY(ARRAY(SELECT ctid FROM "
          "request_keys WHERE at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED))",
          cutoffs.keys, prune_budget);
      const std::vector<PlayerId> guests = next_old_guests(cutoffs.history, prune_budget);
      db_.run_over(
          guests,
          "DELETE FROM players WHERE id IN (SELECT p.id FROM unnest($1) guest, LATERAL "
          "(SELECT * FROM players WHERE id = guest AND NOT EXISTS (SELECT FROM seats WHERE "
          "player = id) FOR UPDATE SKIP LOCKED) p WHERE NOT registered AND seen < $2)",
          cutoffs.history);
      dropped += static_cast<int>(guests.size());
      dropped += contests_.prune(cutoffs, prune_budget) + sharing_.prune(prune_budget);
      if (dropped < prune_budget && arenas_.prune()) dropped = prune_budget;
    });
    return dropped >= prune_budget;
  }

  Assets keep_assets(const Assets& current) override { return lease_.keep_assets(current); }

  LiveSessions live_sessions() override {
    LiveSessions live{.membership = lease_.enrol()};
    sharing_.complete(live.membership);
    live.last_serial = sharing_.last_serial();
    live.records =
        db_.all("SELECT record FROM leases JOIN sessions USING (id) WHERE node = $1", node_);
    live.tournaments = contests_.tournaments(
        db_.all("SELECT id FROM leases JOIN tournaments USING (id) WHERE node = $1", node_));
    live.bans = bans();
    live.membership.restored = lease_.take_restored();
    db_.patience = patience_while_serving;
    return live;
  }

  std::optional<SessionRow> session_part(const std::string& id, std::int64_t from,
                                         int most) override {
    // One statement, so that the pages are of the same moment though another node is writing.
    auto rows = db_.all<std::pair<SessionRow, std::string>>(
        "SELECT serial, id, game, status, listed, changed, asset, record, game_head, NULL::bytea "
        "FROM sessions WHERE id = $1 UNION ALL "
        "(SELECT number, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, page FROM game_pages "
        "WHERE session = $1 AND number >= $2 ORDER BY number LIMIT $3) ORDER BY game NULLS LAST",
        id, from, most + 1);
    // Pages may be left over from a session that has been removed.
    if (rows.empty() || rows.front().first.id.empty()) return std::nullopt;
    SessionRow row = std::move(rows.front().first);
    for (auto& [numbered, page] : std::span(rows).subspan(1))
      row.game_pages[numbered.serial] = std::move(page);
    return row.part(from, most);
  }

  std::vector<std::string> list(const ListQuery& query) override {
    // Each status and game is one run of an index, so a page costs the same whatever is stored.
    const auto statuses = query.status
                              ? std::vector{*query.status}
                              : std::vector{Status::waiting, Status::playing, Status::ended};
    // The rows are compared whole so that no other index can serve, and skip what is not listed.
    return db_.all(
        "WITH RECURSIVE runs (wanted, kind) AS (SELECT *, $4::label FROM unnest($1) UNION ALL "
        "SELECT wanted, (SELECT game FROM sessions WHERE listed AND status = wanted AND "
        "game > kind ORDER BY game LIMIT 1) FROM runs WHERE $5 AND kind IS NOT NULL) "
        "SELECT record FROM runs, LATERAL (SELECT serial, record FROM sessions WHERE listed AND "
        "status = wanted AND game >= kind AND (game, serial) < (kind, $2) "
        "ORDER BY game DESC, serial DESC LIMIT $3) s ORDER BY serial DESC LIMIT $3",
        statuses, query.before_serial, query.limit, query.game.value_or(""), !query.game);
  }

  std::vector<std::string> ended_sessions(PlayerId player, int limit) override {
    return db_.all(
        "SELECT session FROM seats WHERE player = $1 AND session_end IS NOT NULL "
        "ORDER BY session_end DESC, session DESC LIMIT $2",
        player, limit);
  }

  std::vector<EventRow> events(const std::string& session, std::int64_t since, int limit) override {
    return db_.all<EventRow>(
        "SELECT session, seq, turn, line, secrets, receipt FROM events "
        "WHERE session = $1 AND seq > $2 ORDER BY seq LIMIT $3",
        session, since, limit);
  }

  ClusterStore& cluster() override { return sharing_; }

 private:
  void write(const Batch& batch) {
    lease_.renew(batch.cluster.in_touch);
    lease_.cover(batch);
    if (!batch.players.empty()) write_players(batch);
    write_sessions(db_, batch);
    write_keys_and_bans(batch);
    write_privacy(batch);
    sharing_.write(batch.cluster);
    contests_.write_tournaments(batch);
    arenas_.write(batch.arenas);
    if (!batch.results.empty() || !batch.unrated.empty()) take(db_, Lock::ratings);
    contests_.write_ratings(batch);
  }

  void write_players(const Batch& batch) {
    // The latest of each, and in order of id so that two nodes cannot deadlock.
    std::map<PlayerId, PlayerRow> latest;
    for (const PlayerRow& row : batch.players) latest[row.id] = row;
    const std::set<PlayerId> everyone = keys_of(latest);
    // $1 is the map's key, which its rows hold too.
    // Only an operator's removal, which replaces the token too, takes a registered name away.
    db_.run(
        "INSERT INTO players AS old SELECT * FROM unnest($2, $3, $4, $5, $6, $7) ON CONFLICT (id) "
        "DO UPDATE SET seen = excluded.seen, "
        "token_hash = CASE WHEN old.id = ANY($9) THEN excluded.token_hash ELSE old.token_hash END, "
        "(name, folded_name, registered) = (SELECT * FROM (SELECT excluded.name, "
        "excluded.folded_name, excluded.registered WHERE old.id = ANY($8) AND (NOT old.registered "
        "OR old.id = ANY($9)) UNION ALL SELECT old.name, old.folded_name, old.registered) n "
        "LIMIT 1)",
        latest, shared_ ? batch.cluster.renamed : everyone,
        shared_ ? batch.cluster.given_new_token : everyone);
  }

  const std::unique_ptr<Database> database_;
  Database& db_ = *database_;
  const NodeId node_;
  const bool shared_;
  Lease lease_{db_, node_, shared_};
  Sharing sharing_{db_, lease_, contests_};
};

}  // namespace
}  // namespace gridhall::postgres

gridhall::OpenedStore gridhall::open_postgres_store(const std::string& url, bool shared) {
  try {
    const NodeId node = postgres::new_node_id();
    auto database = std::make_unique<postgres::Database>(url, postgres::connection_name(node));
    const postgres::Database& connected = *database;
    return {std::make_unique<postgres::PostgresStore>(std::move(database), node, shared),
            connected.description()};
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("cannot open the PostgreSQL store: {}", error.what()));
  }
}
