#pragma once

#include <fmt/format.h>
#include <cstdlib>
#include <random>
#include "server/store/postgres/database.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace gridhall {

/// tests/end_to_end/test_postgres.py starts a server and sets this to a database's URL.
inline const char* test_database() { return std::getenv("TEST_DATABASE"); }

/// The URL of an empty store within that database.
inline std::string new_test_store() {
  const std::string schema = fmt::format("test{}", std::random_device()());
  postgres::Database database(test_database(), "test");
  database.connect();
  database.run_script("CREATE SCHEMA " + schema);
  return fmt::format("{}?options=-csearch_path%3D{}", test_database(), schema);
}

}  // namespace gridhall
