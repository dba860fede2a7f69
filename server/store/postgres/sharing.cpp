#include "server/store/postgres/sharing.hpp"

namespace gridhall::postgres {

void Sharing::write(const ClusterChanges& changes) {
  const NodeId node = lease_.node();
  if (!changes.notices.empty()) {
    db_.run("INSERT INTO notices (node, notice) SELECT $1, * FROM unnest($2)", node,
            column(changes.notices));
  }
  if (!changes.attendance.empty()) {
    db_.run("DELETE FROM attendance WHERE node = $1 AND player = ANY($2)", node,
            keys_of(changes.attendance));
    db_.run(
        "INSERT INTO attendance SELECT $1, * FROM unnest($2, $3) a (player, entry) "
        "WHERE entry <> ''",
        node, keys_of(changes.attendance), values_of(changes.attendance));
  }
  if (!changes.answers.empty()) {
    const std::vector<AnswerRow>& rows = changes.answers;
    // In order of key, or two owners that answer the same connections could deadlock.
    db_.run(
        "INSERT INTO answers (gateway, connection, number, sealed) SELECT DISTINCT ON (1, 2) * "
        "FROM unnest($1, $2, $3, $4) ORDER BY 1, 2, 3 DESC ON CONFLICT (gateway, connection) "
        "DO UPDATE SET number = excluded.number, at = now(), sealed = excluded.sealed "
        "WHERE answers.number < excluded.number",
        column(rows, &AnswerRow::gateway), column(rows, &AnswerRow::connection),
        column(rows, &AnswerRow::number),
        column(rows, [](const AnswerRow& row) { return Blob{row.sealed}; }));
  }
  if (!changes.ended_claims.empty()) {
    db_.run("DELETE FROM claims WHERE node = $1 AND name = ANY($2)", node,
            column(changes.ended_claims));
  }
  if (!changes.matched_seeks.empty())
    db_.run("DELETE FROM seeks WHERE id = ANY($1)", column(changes.matched_seeks));
}

int Sharing::prune(int budget) {
  return db_.run(
                "DELETE FROM notices WHERE ctid = ANY(ARRAY(SELECT ctid FROM notices WHERE "
                "at < now() - interval '10 minutes' LIMIT $1))",
                budget)
             .changed() +
         db_.run(
                "DELETE FROM answers WHERE ctid = ANY(ARRAY(SELECT ctid FROM answers WHERE "
                "at < now() - interval '10 minutes' LIMIT $1 FOR UPDATE SKIP LOCKED))",
                budget)
             .changed();
}

void Sharing::complete(Membership& membership) {
  Rows facts = db_.run("SELECT cluster, pg_current_snapshot()::text FROM gridhall");
  facts.next();
  membership.cluster = facts.text(0);
  membership.cursor = facts.text(1);
  for (Rows present =
           db_.run("SELECT player, fence, entry FROM attendance JOIN nodes ON id = node");
       present.next();) {
    membership.attendance.push_back({present.number(0), present.number(1), present.text(2)});
  }
}

std::vector<Peer> Sharing::peers() {
  std::vector<Peer> peers;
  for (Rows found =
           db_.run("SELECT id, fence, (extract(epoch FROM now() - in_touch) * 1000)::bigint "
                   "FROM nodes ORDER BY id");
       found.next();) {
    peers.push_back({found.number(0), found.number(1), Duration(found.number(2))});
  }
  return peers;
}

Adopted Sharing::adopt(int share, int shares) {
  Adopted adopted;
  const std::map<std::string, bool> interrupted = lease_.adopt(share, shares);
  if (interrupted.empty()) return adopted;
  const Value ids = keys_of(interrupted);
  for (Rows found = db_.run("SELECT id, record FROM sessions WHERE id = ANY($1)", ids);
       found.next();)
    adopted.sessions.push_back({found.text(1), interrupted.at(found.text(0))});
  for (const std::string& id :
       db_.run("SELECT id FROM tournaments WHERE id = ANY($1)", ids).texts())
    adopted.tournaments.push_back(contests_.tournament(id).value());
  return adopted;
}

std::optional<Fence> Sharing::owner_of(const std::string& id) {
  Rows found = db_.run(
      "SELECT fence FROM leases LEFT JOIN nodes ON nodes.id = node WHERE leases.id = $1", id);
  if (!found.next()) return std::nullopt;
  return found.number(0);
}

std::vector<std::string> Sharing::finished(const std::vector<std::string>& ids) {
  return db_
      .run("SELECT * FROM unnest($1) asked WHERE NOT EXISTS (SELECT FROM leases WHERE id = asked)",
           column(ids))
      .texts();
}

std::int64_t Sharing::last_serial() {
  return db_.number(
      "SELECT greatest(used_serial, (SELECT max(serial) FROM sessions), "
      "(SELECT max(serial) FROM tournaments)) FROM gridhall");
}

Notices Sharing::notices(const std::string& cursor) {
  // Numbers are not committed in order, so the cursor is a snapshot: the set of transactions that
  // had ended when it was made.
  Rows found = db_.run(
      "SELECT pg_current_snapshot()::text, -1::bigint AS number UNION ALL "
      "SELECT notice, number FROM notices WHERE (xid >= pg_snapshot_xmax($1::pg_snapshot) OR "
      "xid = ANY(ARRAY(SELECT pg_snapshot_xip($1::pg_snapshot)))) AND node <> $2 ORDER BY number",
      cursor, lease_.node());
  found.next();
  std::string next_cursor = found.text(0);
  return {found.texts(), std::move(next_cursor)};
}

std::optional<std::string> Sharing::answer(std::int64_t connection, std::int64_t number) {
  Rows found =
      db_.run("SELECT sealed FROM answers WHERE gateway = $1 AND connection = $2 AND number = $3",
              lease_.node(), connection, number);
  if (!found.next()) return std::nullopt;
  return found.text(0);
}

bool Sharing::claim(const std::string& name) {
  return db_.number(
             "INSERT INTO claims VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET "
             "node = claims.node RETURNING node",
             name, lease_.node()) == lease_.node();
}

std::map<std::string, std::string> Sharing::moved_on(
    const std::map<std::string, std::int64_t>& seqs) {
  std::map<std::string, std::string> records;
  for (Rows found = db_.run(
           "SELECT asked, record FROM unnest($1, $2) a (asked, heard) LEFT JOIN sessions ON id = "
           "asked WHERE id IS NULL OR heard < (SELECT coalesce(max(seq), heard + 1) FROM events "
           "WHERE session = asked)",
           keys_of(seqs), values_of(seqs));
       found.next();) {
    records[found.text(0)] = found.text(1);
  }
  return records;
}

std::vector<std::string> Sharing::unfinished_sessions_of(PlayerId player) {
  return db_
      .run(
          "SELECT (SELECT record FROM sessions WHERE id = session) FROM seats WHERE player = $1 "
          "AND EXISTS (SELECT FROM leases WHERE id = session OFFSET 0)",
          player)
      .texts();
}

RecordPage Sharing::unfinished_sessions(std::int64_t offset, int limit) {
  return {db_.run("SELECT record FROM sessions WHERE status IN (0, 1) ORDER BY serial DESC "
                  "OFFSET $1 LIMIT $2",
                  offset, limit)
              .texts(),
          db_.number("SELECT count(*) FROM sessions WHERE status IN (0, 1)")};
}

std::vector<TournamentRow> Sharing::tournaments_mentioning(const std::string& text) {
  return tournaments_in(
      db_.run("SELECT * FROM tournaments WHERE status IN (0, 1) AND strpos(record, $1) > 0", text));
}

SeekRows Sharing::offer_seeks(const SeekRows& seeks) {
  if (!seeks.empty()) {
    db_.run(
        "INSERT INTO seeks (node, id, seek) SELECT $1, * FROM unnest($2, $3) ON CONFLICT DO "
        "NOTHING",
        lease_.node(), keys_of(seeks), values_of(seeks));
  }
  SeekRows others;
  for (Rows found =
           db_.run("SELECT id, seek FROM seeks WHERE node <> $1 AND taker IS NULL", lease_.node());
       found.next();) {
    others[found.number(0)] = found.text(1);
  }
  return others;
}

std::vector<std::int64_t> Sharing::withdraw_seeks(const std::vector<std::int64_t>& ids) {
  return db_
      .run(
          "DELETE FROM seeks WHERE id IN (SELECT id FROM seeks WHERE id = ANY($1) AND taker IS "
          "NULL FOR UPDATE SKIP LOCKED) RETURNING id",
          column(ids))
      .numbers();
}

bool Sharing::take_seeks(const std::vector<std::int64_t>& ids) {
  return db_.run(
                "WITH free AS (SELECT id FROM seeks WHERE id = ANY($2) AND taker IS NULL "
                "FOR UPDATE SKIP LOCKED) UPDATE seeks SET taker = $1 WHERE id IN (TABLE free) AND "
                "(SELECT count(*) FROM free) = cardinality($2)",
                lease_.node(), column(ids))
             .changed() != 0;
}

void Sharing::return_seeks(const std::vector<std::int64_t>& ids) {
  db_.run("UPDATE seeks SET taker = NULL WHERE id = ANY($2) AND taker = $1", lease_.node(),
          column(ids));
}

}  // namespace gridhall::postgres
