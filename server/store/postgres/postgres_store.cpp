#include "server/store/postgres/postgres_store.hpp"

#include <fmt/format.h>

#include <random>

#include "server/store/postgres/schema.hpp"
#include "server/store/postgres/sessions.hpp"
#include "server/store/postgres/sharing.hpp"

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

std::optional<PlayerRow> player_row(Rows found) {
  if (!found.next()) return std::nullopt;
  return PlayerRow{found.number(0),      found.text(1), found.text(2),
                   found.number(3) != 0, found.text(4), found.time(5)};
}

class PostgresStore final : public Store {
 public:
  PostgresStore(const std::string& url, bool shared)
      : shared_(shared), db_(url, connection_name(node_)) {
    lease_.enrol();
  }

  ~PostgresStore() override {
    try {
      lease_.leave();
    } catch (const std::exception&) {
      // Then the lease lapses by itself.
    }
  }

  std::string description() const { return db_.description(); }

  void commit(const Batch& batch) override {
    try {
      db_.transact([&] { write(batch); });
    } catch (const StoreError& error) {
      throw StoreError(error.what(), error.maybe_stored() && !batch.changes_nothing());
    }
  }

  void probe() override { lease_.renew(false); }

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
                        cutoffs.keys, prune_budget)
                     .changed();
      dropped += db_.run(
                        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE NOT "
                        "registered AND seen < $1 AND NOT EXISTS (SELECT FROM seats WHERE "
                        "player = id) LIMIT $2 FOR UPDATE SKIP LOCKED)",
                        cutoffs.history, prune_budget)
                     .changed();
      dropped += contests_.prune(cutoffs, prune_budget) + sharing_.prune(prune_budget);
    });
    return dropped >= prune_budget;
  }

  Assets keep_assets(const Assets& current) override { return lease_.keep_assets(current); }

  LiveSessions live_sessions() override {
    LiveSessions live{.membership = lease_.enrol()};
    sharing_.complete(live.membership);
    live.last_serial = sharing_.last_serial();
    live.records =
        db_.run("SELECT record FROM leases JOIN sessions USING (id) WHERE node = $1", node_)
            .texts();
    for (const std::string& id :
         db_.run("SELECT id FROM leases JOIN tournaments USING (id) WHERE node = $1", node_)
             .texts()) {
      live.tournaments.push_back(contests_.tournament(id).value());
    }
    for (Rows bans = db_.run("SELECT subject, ban FROM bans"); bans.next();)
      live.bans[bans.text(0)] = bans.text(1);
    db_.patience = patience_while_serving;
    return live;
  }

  std::optional<SessionRow> session(const std::string& id) override {
    return read_session(db_, id);
  }

  std::vector<std::string> list(const ListQuery& query) override {
    return list_sessions(db_, query);
  }

  std::vector<std::string> ended_sessions(PlayerId player, int limit) override {
    return db_
        .run(
            "SELECT session FROM seats, LATERAL (SELECT ended FROM sessions WHERE id = session "
            "OFFSET 0) s WHERE player = $1 AND ended IS NOT NULL ORDER BY ended DESC, session DESC "
            "LIMIT $2",
            player, limit)
        .texts();
  }

  std::vector<EventRow> events(const std::string& session, std::int64_t since, int limit) override {
    return read_events(db_, session, since, limit);
  }

  std::optional<std::string> receipt(const std::string& session, int turn) override {
    Rows found =
        db_.run("SELECT receipt FROM events WHERE session = $1 AND turn = $2 AND receipt <> ''",
                session, turn);
    if (!found.next()) return std::nullopt;
    return found.text(0);
  }

  std::optional<PlayerRow> player(const std::string& token_hash) override {
    return player_row(db_.run("SELECT * FROM players WHERE token_hash = $1", token_hash));
  }

  std::optional<PlayerRow> player_with_id(PlayerId id) override {
    return player_row(db_.run("SELECT * FROM players WHERE id = $1", id));
  }

  PlayerId name_owner(const std::string& folded_name) override {
    return db_.number("SELECT id FROM players WHERE registered AND folded_name = $1", folded_name);
  }

  std::vector<KeyRow> keys(const std::string& key_hash) override {
    std::vector<KeyRow> rows;
    for (Rows found =
             db_.run("SELECT player, at, sealed FROM request_keys WHERE key_hash = $1", key_hash);
         found.next();) {
      rows.push_back({key_hash, found.number(0), found.time(1), found.text(2)});
    }
    return rows;
  }

  ContestStore& contests() override { return contests_; }
  ClusterStore& cluster() override { return sharing_; }

 private:
  void write(const Batch& batch) {
    lease_.renew(batch.cluster.in_touch);
    lease_.cover(batch);
    if (!batch.players.empty()) write_players(batch);
    write_sessions(db_, batch);
    if (!batch.keys.empty()) write_keys(batch.keys);
    for (const auto& [subject, ban] : batch.bans) {
      if (ban.empty()) {
        db_.run("DELETE FROM bans WHERE subject = $1", subject);
      } else {
        db_.run("INSERT INTO bans VALUES ($1, $2) ON CONFLICT (subject) DO UPDATE SET ban = $2",
                subject, ban);
      }
    }
    sharing_.write(batch.cluster);
    contests_.write(batch);
  }

  void write_players(const Batch& batch) {
    // The latest of each, and in order of id so that two nodes cannot deadlock.
    std::map<PlayerId, PlayerRow> latest;
    for (const PlayerRow& row : batch.players) latest[row.id] = row;
    const auto field = [&](auto member) {
      return column(latest, [member](const auto& entry) { return entry.second.*member; });
    };
    // Only an operator's removal, which replaces the token too, takes a registered name away.
    db_.run(
        "INSERT INTO players AS old SELECT * FROM unnest($1, $2, $3, $4, $5, $6) ON CONFLICT (id) "
        "DO UPDATE SET seen = excluded.seen, "
        "token_hash = CASE WHEN old.id = ANY($8) THEN excluded.token_hash ELSE old.token_hash END, "
        "(name, folded_name, registered) = (SELECT * FROM (SELECT excluded.name, "
        "excluded.folded_name, excluded.registered WHERE old.id = ANY($7) AND (NOT old.registered "
        "OR old.id = ANY($8)) UNION ALL SELECT old.name, old.folded_name, old.registered) n LIMIT "
        "1)",
        keys_of(latest), field(&PlayerRow::name), field(&PlayerRow::folded_name),
        field(&PlayerRow::registered), field(&PlayerRow::token_hash), field(&PlayerRow::seen),
        shared_ ? column(batch.cluster.renamed) : keys_of(latest),
        shared_ ? column(batch.cluster.given_new_token) : keys_of(latest));
  }

  void write_keys(const std::vector<KeyRow>& rows) {
    db_.run(
        "INSERT INTO request_keys SELECT DISTINCT ON (1, 2) * FROM unnest($1, $2, $3, $4) "
        "ON CONFLICT (key_hash, player) DO UPDATE SET at = excluded.at, sealed = excluded.sealed",
        column(rows, &KeyRow::key_hash), column(rows, &KeyRow::player), column(rows, &KeyRow::at),
        column(rows, [](const KeyRow& row) { return Blob{row.sealed}; }));
  }

  const bool shared_;
  const NodeId node_ = new_node_id();
  Database db_;
  Lease lease_{db_, node_, shared_};
  Contests contests_{db_};
  Sharing sharing_{db_, lease_, contests_};
};

}  // namespace
}  // namespace gridhall::postgres

gridhall::OpenedStore gridhall::open_postgres_store(const std::string& url, bool shared) {
  try {
    auto store = std::make_unique<postgres::PostgresStore>(url, shared);
    std::string description = store->description();
    return {std::move(store), std::move(description)};
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("cannot open the PostgreSQL store: {}", error.what()));
  }
}
