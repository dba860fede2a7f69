#include "server/store/sqlite/log.hpp"

#include <algorithm>

#include "server/store/sqlite/filed_events.hpp"
#include "server/store/sqlite/log_entry.hpp"

namespace gridhall::sqlite {
namespace {

// Start-up expands the log. The longer it is, the more moves a session is filed with at once.
// Filing starts gently at the first size, keeps step at the second, and hurries past the third.
constexpr std::size_t short_log = std::size_t{32} << 20;
constexpr std::size_t usual_log = std::size_t{64} << 20;
constexpr std::size_t long_log = std::size_t{96} << 20;
// Each about a millisecond's worth, since moves wait behind it.
constexpr std::int64_t rows_filed_at_once = 300;
constexpr std::size_t bytes_dropped_at_once = std::size_t{256} << 10;

}  // namespace

Backlog& Log::backlog() {
  if (!unsure_) return backlog_;
  backlog_ = {};
  const auto add = [&](const sql::Row& row) {
    const Compressed entry{std::string(row.text(1)), static_cast<std::size_t>(row.number(2))};
    last_entry_ = row.number(0);
    backlog_.add(last_entry_, std::max(entry.full_size, entry.bytes.size()), read_log_entry(entry));
  };
  db_.each(add,
           "SELECT number, entry, full_size, intact(digest, number, entry, full_size) "
           "FROM log ORDER BY number");
  unsure_ = false;
  return backlog_;
}

void Log::transact(const std::function<void()>& work) {
  try {
    db_.transact(work);
  } catch (const StoreError& error) {
    unsure_ = error.maybe_stored();
    throw;
  }
}

// Games that began together come due together, and filing them in a burst would delay every move.
Backlog::Slice Log::slice_due(std::int64_t rows_logged, std::size_t bytes_logged) {
  const std::size_t length = backlog().bytes();
  if (length <= short_log) return {};
  const std::size_t bytes = bytes_dropped_at_once + 2 * bytes_logged;
  if (length > long_log) return backlog_.oldest(bytes, rows_filed_at_once + 2 * rows_logged);

  rows_owed_ += static_cast<double>(rows_logged * (length - short_log)) / (usual_log - short_log);
  if (rows_owed_ < rows_filed_at_once) return {};
  Backlog::Slice slice = backlog_.oldest(bytes, static_cast<std::int64_t>(rows_owed_));
  rows_owed_ = std::min<double>(rows_owed_ - static_cast<double>(slice.rows), rows_filed_at_once);
  return slice;
}

void Log::commit(const Batch& batch, const std::function<void()>& write_the_rest) {
  const Compressed entry = batch.sessions.empty() ? Compressed() : write_log_entry(batch);
  std::int64_t rows = std::ssize(batch.events);
  for (const SessionRow& row : batch.sessions) rows += std::ssize(row.game_pages);
  Backlog::Slice slice = slice_due(rows, entry.full_size);
  transact([&] {
    file(slice);
    // The tables always know which sessions exist and their status, since queries go by those.
    for (const SessionRow& row : batch.sessions) {
      const Backlog::Changes* known = backlog_.find(row.id);
      if (known != nullptr ? known->row.status != row.status : !is_in_table(row)) {
        put(row);
      }
    }
    if (entry.full_size > 0) {
      db_.run("INSERT INTO log VALUES ($1, $2, $3, digest($1, $2, $3))", last_entry_ + 1,
              sql::Blob{entry.bytes}, static_cast<std::int64_t>(entry.full_size));
    }
    write_the_rest();
  });
  backlog_.remove(slice);
  if (entry.full_size > 0) backlog_.add(++last_entry_, entry.full_size, batch);
}

bool Log::file_older_than(Time time) {
  if (backlog().oldest_change().value_or(time) >= time) return false;
  Backlog::Slice slice = backlog_.oldest(bytes_dropped_at_once, rows_filed_at_once);
  transact([&] { file(slice); });
  backlog_.remove(slice);
  return backlog_.oldest_change().value_or(time) < time;
}

bool Log::is_in_table(const SessionRow& row) {
  return db_.number("SELECT 1 FROM sessions WHERE serial = $1 AND status = $2", row.serial,
                    row.status) != 0;
}

void Log::put(const SessionRow& row) {
  db_.run(
      "INSERT INTO sessions VALUES ($1, $2, $3, $4, $5, $6, 1, $7, $8, $9, digest($2, $8), "
      "digest($9), $10) ON CONFLICT (serial) DO UPDATE SET status = $4, listed = $5, changed = $6, "
      "record = $8, game_head = $9, record_digest = excluded.record_digest, "
      "head_digest = excluded.head_digest, keep_events_from = max(keep_events_from, $10)",
      row.serial, row.id, row.game, row.status, row.listed, row.changed, row.asset, row.record,
      row.game_head, row.keep_events_from);
}

void Log::file(Backlog::Slice& slice) {
  std::int64_t room_to_drop = slice.rows + rows_filed_at_once;
  for (std::size_t index = 0; index < slice.parts.size(); ++index) {
    const Backlog::Part& part = slice.parts[index];
    const SessionRow& row = *part.row;
    put(row);
    for (const EventLog::Chunk& run : part.events) file_events(db_, row.serial, run);
    auto next_page = row.game_pages.begin();
    for (std::int64_t filed = 0; filed < part.pages; ++filed) {
      const auto& [number, page] = *next_page++;
      if (page.empty()) {
        db_.run("DELETE FROM game_pages WHERE serial = $1 AND number = $2", row.serial, number);
      } else {
        db_.run(
            "INSERT INTO game_pages VALUES ($1, $2, $3, digest($2, $3)) ON CONFLICT "
            "DO UPDATE SET page = $3, digest = excluded.digest",
            row.serial, number, page);
      }
    }
    if (row.keep_events_from <= 1) continue;
    room_to_drop -= drop_filed_events(db_, row.serial, row.keep_events_from, room_to_drop);
    if (room_to_drop <= 0) slice.cut_short_at(index);
  }
  if (slice.last_entry_done != 0)
    db_.run("DELETE FROM log WHERE number <= $1", slice.last_entry_done);
}

}  // namespace gridhall::sqlite
