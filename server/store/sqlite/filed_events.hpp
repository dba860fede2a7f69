#pragma once

#include "server/store/packing/event_log.hpp"
#include "server/store/sqlite/database.hpp"

// The events that have left the log. Each row of `event_runs` is one of an EventLog's chunks, as it
// is. Formats before 12 filed each event by itself in `events`, which is still read and pruned.
namespace gridhall::sqlite {

void file_events(Database& database, std::int64_t serial, const EventLog::Chunk& run);

/// As `Store::events`.
std::vector<EventRow> filed_events(Database& database, const std::string& session,
                                   std::int64_t since, int limit);

/// Drops about `budget` of the events before `seq` at most, and says about how many. Some may be
/// left unless that is less than `budget`.
std::int64_t drop_filed_events(Database& database, std::int64_t serial, std::int64_t seq,
                               std::int64_t budget);

}  // namespace gridhall::sqlite
