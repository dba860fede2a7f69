#include "server/store/sqlite/filed_events.hpp"

namespace gridhall::sqlite {

void file_events(Database& database, std::int64_t serial, const EventLog::Chunk& run) {
  database.run(
      "INSERT OR IGNORE INTO event_runs VALUES ($1, $2, $3, $4, $5, digest($2, $3, $4, $5))",
      serial, run.first_seq, run.last_seq, sql::Blob{run.events.bytes},
      static_cast<std::int64_t>(run.events.full_size));
}

std::vector<EventRow> filed_events(Database& database, const std::string& session,
                                   std::int64_t since, int limit) {
  const auto found = database.one<std::pair<std::int64_t, std::int64_t>>(
      "SELECT serial, keep_events_from FROM sessions WHERE id = $1", session);
  if (!found) return {};
  const std::int64_t serial = found->first;
  since = std::max(since, found->second - 1);
  auto rows = database.all<EventRow>(
      "SELECT $1, seq, turn, line, secrets, receipt, "
      "intact(digest, seq, turn, line, secrets, receipt) FROM events "
      "WHERE serial = $2 AND seq > $3 ORDER BY seq LIMIT $4",
      session, serial, since, limit);
  // Runs may overlap, since a restart has the log's events filed again.
  for (std::size_t before = -1; std::ssize(rows) < limit && rows.size() != before;) {
    before = rows.size();
    if (!rows.empty()) since = rows.back().seq;
    database.each(
        [&](const sql::Row& row) {
          const Compressed events{std::string(row.text(1)),
                                  static_cast<std::size_t>(row.number(2))};
          EventLog::unpack(events.expanded(), session, row.number(0), since, limit, rows);
        },
        "SELECT first_seq, events, full_size, intact(digest, first_seq, last_seq, events, "
        "full_size) FROM event_runs WHERE serial = $1 AND last_seq > $2 ORDER BY last_seq LIMIT 1",
        serial, since);
  }
  return rows;
}

std::int64_t drop_filed_events(Database& database, std::int64_t serial, std::int64_t seq,
                               std::int64_t budget) {
  constexpr std::int64_t events_in_a_run = 32;
  const std::int64_t singles = database.run(
      "DELETE FROM events WHERE serial = $1 AND seq IN (SELECT seq FROM events WHERE "
      "serial = $1 AND seq < $2 ORDER BY seq LIMIT $3)",
      serial, seq, budget);
  const std::int64_t runs = database.run(
      "DELETE FROM event_runs WHERE rowid IN (SELECT rowid FROM event_runs WHERE serial = $1 AND "
      "last_seq < $2 ORDER BY last_seq LIMIT $3)",
      serial, seq, (budget - singles + events_in_a_run - 1) / events_in_a_run);
  return singles + runs * events_in_a_run;
}

}  // namespace gridhall::sqlite
