#include "server/store/postgres/sessions.hpp"

namespace gridhall::postgres {
namespace {

void write_session_rows(Database& database, const std::vector<SessionRow>& rows) {
  using Row = SessionRow;
  database.run(
      "INSERT INTO sessions (serial, id, game, status, listed, changed, asset, record, game_head) "
      "SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO UPDATE SET "
      "status = excluded.status, changed = excluded.changed, record = excluded.record, "
      "game_head = excluded.game_head",
      column(rows, &Row::serial), column(rows, &Row::id), column(rows, &Row::game),
      column(rows, &Row::status), column(rows, &Row::listed), column(rows, &Row::changed),
      column(rows, &Row::asset), column(rows, &Row::record), column(rows, &Row::game_head));
}

void write_pages(Database& database, const std::vector<SessionRow>& rows) {
  struct Page {
    std::string_view session;
    std::int64_t number = 0;
    Blob bytes;
  };
  std::vector<Page> kept;
  std::vector<Page> emptied;
  for (const SessionRow& row : rows) {
    for (const auto& [number, bytes] : row.game_pages)
      (bytes.empty() ? emptied : kept).push_back({row.id, number, {bytes}});
  }
  if (!kept.empty()) {
    database.run(
        "INSERT INTO game_pages (session, number, page) SELECT * FROM unnest($1, $2, $3) "
        "ON CONFLICT (session, number) DO UPDATE SET page = excluded.page",
        column(kept, &Page::session), column(kept, &Page::number), column(kept, &Page::bytes));
  }
  if (!emptied.empty()) {
    database.run("DELETE FROM game_pages WHERE (session, number) IN (SELECT * FROM unnest($1, $2))",
                 column(emptied, &Page::session), column(emptied, &Page::number));
  }
}

void write_events(Database& database, const std::vector<EventRow>& rows) {
  using Row = EventRow;
  database.run(
      "INSERT INTO events (session, seq, turn, line, secrets, receipt) "
      "SELECT * FROM unnest($1, $2, $3, $4, $5, $6)",
      column(rows, &Row::session), column(rows, &Row::seq), column(rows, &Row::turn),
      column(rows, &Row::line), column(rows, &Row::secrets), column(rows, &Row::receipt));
}

}  // namespace

void write_sessions(Database& database, const Batch& batch) {
  if (!batch.sessions.empty()) write_session_rows(database, batch.sessions);
  write_pages(database, batch.sessions);
  if (!batch.events.empty()) write_events(database, batch.events);
  for (const SessionRow& row : batch.sessions) {
    if (row.keep_events_from > 1) {
      database.run("DELETE FROM events WHERE session = $1 AND seq < $2", row.id,
                   row.keep_events_from);
    }
  }
  if (!batch.seats.empty()) {
    database.run(
        "INSERT INTO seats (player, session) SELECT * FROM unnest($1, $2) ON CONFLICT DO NOTHING",
        column(batch.seats, &SeatRow::player), column(batch.seats, &SeatRow::session));
  }
}

int prune_sessions(Database& database, const Cutoffs& cutoffs, int budget) {
  const auto ended_before = [&](Time cutoff, bool has_history) {
    return column(database
                      .run("SELECT id FROM sessions WHERE has_history = $1 AND ended < $2 "
                           "ORDER BY ended LIMIT $3",
                           has_history, cutoff, budget)
                      .texts());
  };
  const Value old = ended_before(cutoffs.history, true);
  // From the start of each history, so that what is left of it has no hole.
  int dropped =
      database
          .run(
              "DELETE FROM events WHERE (session, seq) IN (SELECT e.* FROM unnest($1) id, "
              "LATERAL (SELECT session, seq FROM events WHERE session = id ORDER BY seq "
              "LIMIT $2) e LIMIT $2)",
              old, budget)
          .changed();
  dropped += database
                 .run(
                     "UPDATE sessions SET has_history = false WHERE id = ANY($1) AND "
                     "NOT EXISTS (SELECT FROM events WHERE session = id)",
                     old)
                 .changed();
  return dropped + database
                       .run(
                           "WITH pages AS (DELETE FROM game_pages WHERE session = ANY($1)), "
                           "seated AS (DELETE FROM seats WHERE session = ANY($1)) "
                           "DELETE FROM sessions WHERE id = ANY($1)",
                           ended_before(cutoffs.sessions, false))
                       .changed();
}

std::optional<SessionRow> read_session(Database& database, const std::string& id) {
  // One statement, so that the pages are of the same moment though another node is writing.
  Rows found = database.run(
      "SELECT serial, game, status, listed, changed, asset, record, game_head, NULL::bytea "
      "FROM sessions WHERE id = $1 UNION ALL "
      "SELECT number, NULL, NULL, NULL, NULL, NULL, NULL, NULL, page FROM game_pages "
      "WHERE session = $1 ORDER BY game NULLS LAST",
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
  while (found.next()) row.game_pages[found.number(0)] = found.text(8);
  return row;
}

std::vector<std::string> list_sessions(Database& database, const ListQuery& query) {
  // Each status is one run of an index, so a page costs the same whatever is stored.
  const Value statuses =
      column(query.status ? std::vector{*query.status}
                          : std::vector{Status::waiting, Status::playing, Status::ended});
  if (!query.game) {
    return database
        .run(
            "SELECT record FROM unnest($1) wanted, LATERAL (SELECT serial, record FROM sessions "
            "WHERE status = wanted AND listed AND serial < $2 ORDER BY serial DESC LIMIT $3) s "
            "ORDER BY serial DESC LIMIT $3",
            statuses, query.before_serial, query.limit)
        .texts();
  }
  return database
      .run(
          "SELECT record FROM unnest($1) wanted, LATERAL (SELECT serial, record FROM sessions "
          "WHERE status = wanted AND game = $4 AND listed AND serial < $2 ORDER BY serial DESC "
          "LIMIT $3) s ORDER BY serial DESC LIMIT $3",
          statuses, query.before_serial, query.limit, *query.game)
      .texts();
}

std::vector<EventRow> read_events(Database& database, const std::string& session,
                                  std::int64_t since, int limit) {
  std::vector<EventRow> rows;
  for (Rows found = database.run("SELECT seq, line, secrets, turn, receipt FROM events WHERE "
                                 "session = $1 AND seq > $2 ORDER BY seq LIMIT $3",
                                 session, since, limit);
       found.next();) {
    rows.push_back({session, found.number(0), found.text(1), found.text(2),
                    static_cast<int>(found.number(3)), found.text(4)});
  }
  return rows;
}

}  // namespace gridhall::postgres
