#pragma once

#include "server/store/postgres/database.hpp"

namespace gridhall::postgres {

/// The keys of Gridhall's advisory locks.
enum class Lock : std::int64_t {
  /// Shared by nodes, and held alone by a single server or a migration.
  use = 0x4752'4448'0001,
  schema,
  membership,
  ratings,
  pruning,
};

/// Holds it until the transaction ends.
inline void take(Database& database, Lock lock) {
  database.run("SELECT pg_advisory_xact_lock($1)", lock);
}

bool has_tables(Database& database);

/// Makes the tables, or brings them up to date. Fails if this release cannot share them.
void update_schema(Database& database);

}  // namespace gridhall::postgres
