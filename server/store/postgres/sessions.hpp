#pragma once

#include "server/store/postgres/database.hpp"

// The tables of sessions, their pages, seats and events. Writes belong inside a transaction.
namespace gridhall::postgres {

void write_sessions(Database& database, const Batch& batch);
/// Returns how many rows went, which is a small multiple of `budget` at most.
int prune_sessions(Database& database, const Cutoffs& cutoffs, int budget);

// As in Store.
std::optional<SessionRow> read_session(Database& database, const std::string& id);
std::vector<std::string> list_sessions(Database& database, const ListQuery& query);
std::vector<EventRow> read_events(Database& database, const std::string& session,
                                  std::int64_t since, int limit);

}  // namespace gridhall::postgres
