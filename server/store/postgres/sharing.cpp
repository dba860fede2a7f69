#include "server/store/postgres/sharing.hpp"

namespace gridhall::postgres {

void Sharing::write(const ClusterChanges& changes) {
  const NodeId node = lease_.node();
  db_.run_over(changes.notices, "INSERT INTO notices (notice, node) SELECT *, $2 FROM unnest($1)",
               node);
  db_.run_over(keys_of(changes.attendance),
               "DELETE FROM attendance WHERE player = ANY($1) AND node = $2", node);
  db_.run_over(
      changes.attendance,
      "INSERT INTO attendance SELECT $3, * FROM unnest($1, $2) a (player, entry) WHERE entry <> ''",
      node);
  db_.run_over(changes.analyses,
               "UPDATE attendance SET analyses = amount FROM unnest($1, $2) a (owner, amount) "
               "WHERE player = owner AND node = $3",
               node);
  db_.run_over(changes.lots,
               "UPDATE leases SET lot = lot - lot % shares + share FROM unnest($1, $2, $3) "
               "a (lease, share, shares) WHERE id = lease");
  write_holdings(changes.holdings);
  // In order of key, or two owners that answer the same connections could deadlock.
  db_.run_over(
      changes.answers,
      "INSERT INTO answers (gateway, connection, number, sealed) SELECT DISTINCT ON (1, 2) * "
      "FROM unnest($1, $2, $3, $4) ORDER BY 1, 2, 3 DESC ON CONFLICT (gateway, connection) "
      "DO UPDATE SET number = excluded.number, at = now(), sealed = excluded.sealed "
      "WHERE answers.number < excluded.number");
  db_.run_over(changes.ended_claims, "DELETE FROM claims WHERE name = ANY($1) AND node = $2", node);
  db_.run_over(changes.matched_seeks, "DELETE FROM seeks WHERE id = ANY($1)");
}

/// Rows that are as they were cost no write.
void Sharing::write_holdings(const std::vector<HoldingRow>& rows) {
  db_.run_over(
      rows,
      "DELETE FROM holdings WHERE lease = ANY($1) AND (lease, player, sessions, "
      "bot_games, cells, tournaments) NOT IN (SELECT * FROM unnest($1, $2, $3, $4, $5, $6))");
  db_.run_over(rows,
               "INSERT INTO holdings SELECT * FROM unnest($1, $2, $3, $4, $5, $6) "
               "ON CONFLICT DO NOTHING");
}

int Sharing::prune(int budget) {
  return db_.run(
             "DELETE FROM notices WHERE ctid = ANY(ARRAY(SELECT ctid FROM notices WHERE "
             "at < now() - interval '10 minutes' LIMIT $1))",
             budget) +
         db_.run(
             "DELETE FROM answers WHERE ctid = ANY(ARRAY(SELECT ctid FROM answers WHERE "
             "at < now() - interval '10 minutes' LIMIT $1 FOR UPDATE SKIP LOCKED))",
             budget);
}

void Sharing::complete(Membership& membership) {
  std::tie(membership.cluster, membership.cursor) =
      db_.all<std::pair<std::string, std::string>>(
             "SELECT cluster, pg_current_snapshot()::text FROM gridhall")
          .at(0);
  membership.attendance =
      db_.all<AttendanceRow>("SELECT player, fence, entry FROM attendance JOIN nodes ON id = node");
}

std::vector<Peer> Sharing::peers() {
  return db_.all<Peer>(
      "SELECT id, fence, abs(extract(epoch FROM now() - in_touch) * 1000)::bigint "
      "FROM nodes ORDER BY id");
}

Adopted Sharing::adopt(int share, int shares) {
  Adopted adopted;
  const std::map<std::string, bool> interrupted = lease_.adopt(share, shares);
  if (interrupted.empty()) return adopted;
  const std::set<std::string> ids = keys_of(interrupted);
  for (auto& [id, record] : db_.all<std::pair<std::string, std::string>>(
           "SELECT id, record FROM sessions WHERE id = ANY($1)", ids))
    adopted.sessions.push_back({std::move(record), interrupted.at(id)});
  adopted.tournaments =
      contests_.tournaments(db_.all("SELECT id FROM tournaments WHERE id = ANY($1)", ids));
  return adopted;
}

std::optional<Fence> Sharing::owner_of(const std::string& id) {
  return db_.one<Fence>(
      "SELECT fence FROM leases LEFT JOIN nodes ON nodes.id = node WHERE leases.id = $1", id);
}

std::vector<std::string> Sharing::finished(const std::vector<std::string>& ids) {
  return db_.all(
      "SELECT * FROM unnest($1) asked WHERE NOT EXISTS (SELECT FROM leases WHERE id = asked)", ids);
}

std::int64_t Sharing::last_serial() {
  return db_.number(
      "SELECT greatest(used_serial, (SELECT max(serial) FROM sessions), "
      "(SELECT max(serial) FROM tournaments)) FROM gridhall");
}

Notices Sharing::notices(const std::string& cursor) {
  // Numbers are not committed in order, so the cursor is a snapshot: the set of transactions that
  // had ended when it was made.
  const std::vector<std::string> found = db_.all(
      "SELECT pg_current_snapshot()::text, -1::bigint AS number UNION ALL "
      "SELECT notice, number FROM notices WHERE (xid >= pg_snapshot_xmax($1::pg_snapshot) OR "
      "xid = ANY(ARRAY(SELECT pg_snapshot_xip($1::pg_snapshot)))) AND node <> $2 ORDER BY number",
      cursor, lease_.node());
  return {{found.begin() + 1, found.end()}, found.front()};
}

std::optional<std::string> Sharing::answer(std::int64_t connection, std::int64_t number) {
  return db_.one(
      "SELECT sealed FROM answers WHERE gateway = $1 AND connection = $2 AND number = $3",
      lease_.node(), connection, number);
}

bool Sharing::claim(const std::string& name) {
  return db_.number(
             "INSERT INTO claims VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET "
             "node = claims.node RETURNING node",
             name, lease_.node()) == lease_.node();
}

std::map<std::string, std::string> Sharing::moved_on(
    const std::map<std::string, std::int64_t>& seqs) {
  return db_.map<std::string>(
      "SELECT asked, record FROM unnest($1, $2) a (asked, heard) LEFT JOIN sessions ON id = "
      "asked WHERE id IS NULL OR heard < (SELECT coalesce(max(seq), heard + 1) FROM events "
      "WHERE session = asked)",
      seqs);
}

std::vector<std::string> Sharing::unfinished_sessions_of(PlayerId player) {
  return db_.all(
      "SELECT record FROM (SELECT session FROM seats WHERE player = $1 AND session_end IS NULL "
      "ORDER BY session_end, session) seated, LATERAL (SELECT record FROM sessions WHERE id = "
      "session "
      "OFFSET 0) s",
      player);
}

std::map<PlayerId, Holdings> Sharing::holdings_elsewhere(const std::vector<PlayerId>& players) {
  return db_.map<PlayerId, Holdings>(
      "SELECT asked, coalesce(sessions, 0), coalesce(bot_games, 0) + coalesce(analyses, 0), "
      "coalesce(cells, 0), coalesce(tournaments, 0) FROM unnest($1) asked, "
      "LATERAL (SELECT sum(sessions)::bigint sessions, sum(bot_games)::bigint bot_games, "
      "sum(cells)::bigint cells, sum(tournaments)::bigint tournaments FROM holdings WHERE player = "
      "asked AND (SELECT node FROM leases WHERE id = lease) IS DISTINCT FROM $2) held, "
      "LATERAL (SELECT sum(analyses)::bigint analyses FROM attendance WHERE player = asked AND "
      "analyses > 0 AND node <> $2) running",
      players, lease_.node());
}

RecordPage Sharing::unfinished_sessions(std::int64_t offset, int limit) {
  return {db_.all("SELECT record FROM sessions WHERE status IN (0, 1) ORDER BY serial DESC "
                  "OFFSET $1 LIMIT $2",
                  offset, limit),
          db_.number("SELECT count(*) FROM sessions WHERE status IN (0, 1)")};
}

std::vector<TournamentRow> Sharing::tournaments_mentioning(const std::string& text) {
  return db_.all<TournamentRow>(
      "SELECT * FROM tournaments WHERE status IN (0, 1) AND strpos(record, $1) > 0", text);
}

SeekRows Sharing::offer_seeks(const SeekRows& seeks) {
  db_.run_over(
      seeks,
      "INSERT INTO seeks (id, seek, node) SELECT *, $3 FROM unnest($1, $2) ON CONFLICT DO NOTHING",
      lease_.node());
  return db_.map<std::int64_t>("SELECT id, seek FROM seeks WHERE node <> $1 AND taker IS NULL",
                               lease_.node());
}

std::vector<std::int64_t> Sharing::withdraw_seeks(const std::vector<std::int64_t>& ids) {
  return db_.all<std::int64_t>(
      "DELETE FROM seeks WHERE id IN (SELECT id FROM seeks WHERE id = ANY($1) AND taker IS "
      "NULL FOR UPDATE SKIP LOCKED) RETURNING id",
      ids);
}

bool Sharing::take_seeks(const std::vector<std::int64_t>& ids) {
  return db_.run(
             "WITH free AS (SELECT id FROM seeks WHERE id = ANY($2) AND taker IS NULL "
             "FOR UPDATE SKIP LOCKED) UPDATE seeks SET taker = $1 WHERE id IN (TABLE free) AND "
             "(SELECT count(*) FROM free) = cardinality($2)",
             lease_.node(), ids) != 0;
}

void Sharing::return_seeks(const std::vector<std::int64_t>& ids) {
  db_.run("UPDATE seeks SET taker = NULL WHERE id = ANY($2) AND taker = $1", lease_.node(), ids);
}

}  // namespace gridhall::postgres
