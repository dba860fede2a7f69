#include "server/store/postgres/use_lock.hpp"

#include <thread>

#include "server/store/postgres/schema.hpp"

namespace gridhall::postgres {
namespace {

/// For PostgreSQL to notice that a holder has closed its connection, or has been told to.
constexpr Duration time_to_let_go{1'000};

/// By process id. It is 0 for one that has no lease, such as `migrate`.
std::map<std::int64_t, Duration> silences_of_holders(Database& database) {
  if (!has_tables(database)) return {{0, Duration(0)}};
  return database.map<std::int64_t, Duration>(
      "SELECT pid::bigint, CASE WHEN id IS NULL THEN 0 ELSE abs(extract(epoch FROM now() - "
      "greatest(renewed, backend_start)) * 1000)::bigint END "
      "FROM pg_locks JOIN pg_stat_activity USING (pid) "
      "LEFT JOIN nodes ON application_name = 'gridhall ' || to_hex(id) "
      "WHERE locktype = 'advisory' AND datname = current_database() AND "
      "(classid::bigint << 32 | objid::bigint) = $1",
      Lock::use);
}

}  // namespace

void take_use(Database& database, bool shared) {
  const char* attempt =
      shared ? "SELECT pg_try_advisory_lock_shared($1)" : "SELECT pg_try_advisory_lock($1)";
  const auto began = std::chrono::steady_clock::now();
  while (database.number(attempt, Lock::use) == 0) {
    const auto waited = std::chrono::steady_clock::now() - began;
    bool is_hopeless = waited > lease_length + 2 * time_to_let_go;
    for (const auto& [process, silence] : silences_of_holders(database)) {
      if (silence > lease_length) {
        // Another role's is left to TCP's keepalives.
        database.run(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND "
            "usename = session_user",
            process);
      } else if (waited > time_to_let_go && silence < waited) {
        is_hopeless = true;
      }
    }
    if (is_hopeless)
      database.fail("another server is using it; servers share a store only if each has --bus");
    std::this_thread::sleep_for(Duration(100));
  }
}

}  // namespace gridhall::postgres
