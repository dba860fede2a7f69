#include "server/store/postgres/sessions.hpp"

#include "server/store/sql/sql_store.hpp"

namespace gridhall::postgres {
namespace {

void write_pages(Database& database, const std::vector<SessionRow>& rows) {
  using Page = std::pair<std::string_view, std::int64_t>;
  std::vector<std::pair<Page, sql::Blob>> kept;
  std::vector<Page> emptied;
  for (const SessionRow& row : rows) {
    for (const auto& [number, bytes] : row.game_pages) {
      if (bytes.empty()) {
        emptied.emplace_back(row.id, number);
      } else {
        kept.emplace_back(Page(row.id, number), sql::Blob{bytes});
      }
    }
  }
  database.run_over(
      kept,
      "INSERT INTO game_pages (session, number, page) SELECT * FROM unnest($1, $2, $3) "
      "ON CONFLICT (session, number) DO UPDATE SET page = excluded.page");
  database.run_over(
      emptied, "DELETE FROM game_pages WHERE (session, number) IN (SELECT * FROM unnest($1, $2))");
}

int prune_leftovers(Database& database, int budget) {
  const std::vector<std::string> ids =
      database.all("SELECT id FROM leftovers ORDER BY id LIMIT $1", budget);
  if (ids.empty()) return 0;
  const int dropped =
      database.run(
          "DELETE FROM game_pages WHERE ctid = ANY(ARRAY(SELECT place FROM unnest($1) id, LATERAL "
          "(SELECT ctid AS place FROM game_pages WHERE session = id ORDER BY number LIMIT $2) p "
          "LIMIT $2))",
          ids, budget) +
      database.run(
          "DELETE FROM seats WHERE ctid = ANY(ARRAY(SELECT place FROM unnest($1) id, LATERAL "
          "(SELECT ctid AS place FROM seats WHERE session = id LIMIT $2) s LIMIT $2))",
          ids, budget);
  return dropped + database.run(
                       "DELETE FROM leftovers WHERE id = ANY($1) AND NOT EXISTS (SELECT FROM "
                       "game_pages WHERE session = id) AND NOT EXISTS (SELECT FROM seats WHERE "
                       "session = id)",
                       ids);
}

}  // namespace

void write_sessions(Database& database, const Batch& batch) {
  database.run_over(
      batch.sessions,
      "INSERT INTO sessions (serial, id, game, status, listed, changed, asset, record, game_head) "
      "SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO UPDATE SET "
      "status = excluded.status, listed = excluded.listed, changed = excluded.changed, "
      "record = excluded.record, game_head = excluded.game_head");
  write_pages(database, batch.sessions);
  database.run_over(batch.events,
                    "INSERT INTO events (session, seq, turn, line, secrets, receipt) "
                    "SELECT * FROM unnest($1, $2, $3, $4, $5, $6)");
  for (const SessionRow& row : batch.sessions) {
    if (row.keep_events_from <= 1) continue;
    database.run("DELETE FROM events WHERE session = $1 AND seq < $2", row.id,
                 row.keep_events_from);
  }
  const sql::SeatChanges seats(batch);
  database.run_over(seats.vacated,
                    "DELETE FROM seats WHERE (player, session) IN (SELECT * FROM unnest($1, $2))");
  database.run_over(
      seats.taken,
      "INSERT INTO seats (player, session) SELECT * FROM unnest($1, $2) ON CONFLICT DO NOTHING");
}

int prune_sessions(Database& database, const Cutoffs& cutoffs, int budget) {
  const auto ended_before = [&](Time cutoff, bool has_history) {
    return database.all(
        "SELECT id FROM sessions WHERE has_history = $1 AND ended < $2 ORDER BY ended LIMIT $3",
        has_history, cutoff, budget);
  };
  const std::vector<std::string> old = ended_before(cutoffs.history, true);
  // From the start of each history, so that what is left of it has no hole.
  int dropped = database.run(
      "DELETE FROM events WHERE (session, seq) IN (SELECT e.* FROM unnest($1) id, "
      "LATERAL (SELECT session, seq FROM events WHERE session = id ORDER BY seq LIMIT $2) e "
      "LIMIT $2)",
      old, budget);
  dropped += database.run(
      "UPDATE sessions SET has_history = false WHERE id = ANY($1) AND "
      "NOT EXISTS (SELECT FROM events WHERE session = id)",
      old);
  dropped += database.run(
      "WITH gone AS (DELETE FROM sessions WHERE id = ANY($1) RETURNING id) "
      "INSERT INTO leftovers TABLE gone",
      ended_before(cutoffs.sessions, false));
  return dropped + prune_leftovers(database, budget);
}

}  // namespace gridhall::postgres
