#include "server/store/postgres/schema.hpp"

#include <fmt/format.h>

#include "server/store/postgres/schema_steps.hpp"

namespace gridhall::postgres {
namespace {

void check_restored_whole(Database& database) {
  // Foreign keys come last in a dump. One that was restored over tables adds a row to `gridhall`.
  if (database.number("SELECT (SELECT count(*) FROM gridhall) = 1 AND EXISTS (SELECT FROM "
                      "pg_constraint WHERE conrelid = to_regclass('seeks') AND contype = 'f')") ==
      0) {
    throw StoreError(
        "a dump is only partly restored in it, or was restored over other tables; restore into an "
        "empty database with --single-transaction");
  }
}

/// Says whether there was one to take.
bool take_next_step(Database& database) {
  take(database, Lock::schema);
  const bool is_new = !has_tables(database);
  if (!is_new) check_restored_whole(database);
  const std::int64_t format = is_new ? 0 : database.number("SELECT format FROM gridhall");
  if (!is_new && database.number("SELECT oldest_sharer FROM gridhall") > std::ssize(schema_steps)) {
    throw StoreError(fmt::format("a newer Gridhall wrote it (format {}; this one has {})", format,
                                 schema_steps.size()));
  }
  if (format >= std::ssize(schema_steps)) return false;
  // Or the step and another node's pruning could deadlock.
  take(database, Lock::pruning);
  database.run_script(std::string(schema_steps[format].sql));
  database.run("UPDATE gridhall SET format = $1, oldest_sharer = $2", format + 1,
               schema_steps[format].oldest_sharer);
  return true;
}

}  // namespace

bool has_tables(Database& database) {
  return database.number("SELECT to_regclass('gridhall') IS NOT NULL") != 0;
}

void update_schema(Database& database) {
  for (bool stepped = true; stepped;)
    database.transact([&] { stepped = take_next_step(database); });
}

}  // namespace gridhall::postgres
