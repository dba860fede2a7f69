#include "server/store/postgres/lease.hpp"

#include <fmt/format.h>

#include "server/store/postgres/schema.hpp"
#include "server/store/postgres/use_lock.hpp"
#include "server/store/sql/sql_store.hpp"

namespace gridhall::postgres {
namespace {

constexpr int most_adopted_at_once = 2000;

}  // namespace

std::string connection_name(NodeId node) { return fmt::format("gridhall {:x}", node); }

Membership Lease::enrol() {
  db_.connect();
  disconnect(node_);
  if (fence_ != 0) check_may_return();
  take_use(db_, shared_);
  update_schema(db_);

  Membership membership;
  db_.transact([&] {
    take(db_, Lock::membership);
    restored_ = find_restored() || restored_;
    membership = join();
  });
  enrolled_ = std::chrono::steady_clock::now();
  return membership;
}

void Lease::check_may_return() {
  // New ones would spoil the restore that is likely to follow.
  if (!has_tables(db_)) db_.fail("its tables are gone; restore a dump, or restart this server");
  // For good, or it would take the store from its successor at the next restart of either.
  if (!shared_ && !replaced_) {
    replaced_ =
        db_.number("SELECT count(*) FROM nodes WHERE id <> $1 AND fence > $2", node_, fence_) != 0;
  }
  if (replaced_) db_.fail("another server has taken it over, so stop this one");
}

bool Lease::find_restored() {
  const auto [place, started] = db_.all<std::pair<std::string, std::string>>(
                                       "SELECT current_place(), pg_postmaster_start_time()::text")
                                    .at(0);
  const bool has_moved = std::exchange(place_, place) != place;
  const bool has_restarted = std::exchange(started_, started) != started;
  if (fence_ == 0) return false;
  if (has_moved) return true;

  const auto commits = db_.one<std::int64_t>("SELECT commits FROM nodes WHERE id = $1", node_);
  // Under the same PostgreSQL, a missing row only means that the lease has lapsed.
  if (!commits) return has_restarted;
  if (*commits >= confirmed_) return false;
  // Other nodes' clients have heard of these commits too. The first to miss any tells the rest.
  if (*commits >= 0) db_.run("UPDATE nodes SET commits = -1 WHERE commits IS NOT NULL");
  return true;
}

Membership Lease::join() {
  if (!shared_) {
    db_.run("DELETE FROM nodes WHERE id <> $1", node_);
    db_.run("UPDATE leases SET node = $1 WHERE node IS DISTINCT FROM $1", node_);
  }
  const auto row = db_.one<std::pair<Fence, int>>(
      "INSERT INTO nodes (id, fence, slot, assets, commits) SELECT $1, nextval('fences'), free, "
      "$3, $4 FROM generate_series(0, $2 - 1) free WHERE free NOT IN (SELECT slot FROM nodes WHERE "
      "id <> $1) LIMIT 1 ON CONFLICT (id) DO UPDATE SET fence = excluded.fence, renewed = now(), "
      "commits = $4 RETURNING fence, slot",
      node_, most_nodes, assets_, renewals_);
  if (!row) throw StoreError(fmt::format("it already has {} nodes", most_nodes));
  fence_ = row->first;
  // The node says again whatever of these still holds.
  db_.run("DELETE FROM attendance WHERE node = $1", node_);
  db_.run("DELETE FROM claims WHERE node = $1", node_);
  db_.run("DELETE FROM seeks WHERE node = $1", node_);
  db_.run("UPDATE seeks SET taker = NULL WHERE taker = $1", node_);
  return {.node = node_, .fence = fence_, .slot = row->second};
}

void Lease::leave() {
  db_.transact([&] {
    free_leases_of(db_.all<std::int64_t>("DELETE FROM nodes WHERE id = $1 RETURNING id", node_));
  });
}

void Lease::renew(bool in_touch) {
  if (db_.run("UPDATE nodes SET renewed = now(), in_touch = CASE WHEN $3 THEN now() ELSE in_touch "
              "END, commits = $4 WHERE id = $1 AND fence = $2 AND commits >= $5",
              node_, fence_, in_touch, ++renewals_, confirmed_) == 0) {
    db_.fail("this node's lease has lapsed");
  }
}

void Lease::cover(const Batch& batch) {
  std::map<std::string_view, std::string_view> assets;
  std::vector<std::string_view> ended;
  std::vector<std::string_view> just_begun;
  for (const SessionRow& row : batch.sessions) {
    assets[row.id] = row.asset;
    if (row.status == Status::ended) ended.push_back(row.id);
  }
  for (const TournamentRow& row : batch.tournaments) {
    assets[row.id] = {};
    if (row.status == Status::ended) ended.push_back(row.id);
  }
  if (!assets.empty() &&
      db_.number("WITH taken AS (INSERT INTO leases (node, id, asset) SELECT $1, * FROM "
                 "unnest($2, $3) ON CONFLICT DO NOTHING) "
                 "SELECT count(*) FROM leases WHERE id = ANY($2) AND node IS DISTINCT FROM $1",
                 node_, assets) != 0) {
    db_.fail("another node holds the lease of a session that this one changed");
  }
  db_.run_over(ended, "DELETE FROM leases WHERE id = ANY($1)");
  if (batch.cluster.released.empty()) return;

  for (const EventRow& event : batch.events) {
    if (event.seq == 1) just_begun.push_back(event.session);
  }
  db_.run(
      "UPDATE leases SET node = NULL, freed = now(), interrupted = id <> ALL($3) "
      "WHERE id = ANY($2) AND node = $1",
      node_, batch.cluster.released, just_begun);
}

void Lease::evict_lapsed() {
  // After an outage of the store itself, the others get as long to come back as they always have.
  if (std::chrono::steady_clock::now() < enrolled_ + lease_length) return;
  // A renewal is in the future once the clock has been set back, or is another machine's.
  const std::vector<NodeId> lapsed = db_.all<std::int64_t>(
      "SELECT id FROM nodes WHERE abs(extract(epoch FROM now() - renewed)) * 1000 > $1 AND id <> "
      "$2",
      lease_length.count(), node_);
  if (lapsed.empty()) return;
  // A node that was paused in mid-commit still has its row locked.
  for (const NodeId node : lapsed) disconnect(node);
  db_.transact([&] {
    free_leases_of(db_.all<std::int64_t>(
        "DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE id = ANY($2) AND "
        "abs(extract(epoch FROM now() - renewed)) * 1000 > $1 FOR UPDATE SKIP LOCKED) RETURNING id",
        lease_length.count(), lapsed));
  });
}

std::map<std::string, bool> Lease::adopt(int share, int shares) {
  std::map<std::string, bool> adopted;
  const std::vector<std::string> free = db_.all(
      "SELECT id FROM leases WHERE node IS NULL AND (lot % $2 = $1 OR freed < now() - "
      "interval '1 s') LIMIT $3",
      share, shares, most_adopted_at_once);
  if (free.empty()) return adopted;
  db_.transact([&] {
    renew(false);
    adopted = db_.map<std::string, bool>(
        "UPDATE leases SET node = $1 WHERE id IN (SELECT id FROM leases WHERE id = ANY($2) AND "
        "node IS NULL FOR UPDATE SKIP LOCKED) RETURNING id, interrupted",
        node_, free);
  });
  return adopted;
}

Assets Lease::keep_assets(const Assets& current) {
  Assets older;
  db_.transact([&] {
    take(db_, Lock::membership);
    sql::add_assets(db_, current);
    db_.run("UPDATE nodes SET assets = $2 WHERE id = $1", node_, keys_of(current));
    db_.run(
        "DELETE FROM assets WHERE id NOT IN (SELECT unnest(assets) FROM nodes) AND "
        "id NOT IN (SELECT DISTINCT asset FROM leases)");
    older =
        db_.map<std::string>("SELECT id, bytes FROM assets WHERE id <> ALL($1)", keys_of(current));
  });
  for (const auto& [id, bytes] : current) assets_.insert(id);
  return older;
}

void Lease::disconnect(NodeId node) {
  // The view lists every database's connections, and a copy knows its original's nodes.
  db_.run(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1 AND "
      "datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()",
      connection_name(node));
}

void Lease::free_leases_of(const std::vector<NodeId>& nodes) {
  db_.run("UPDATE leases SET node = NULL, freed = now(), interrupted = true WHERE node = ANY($1)",
          nodes);
}

}  // namespace gridhall::postgres
