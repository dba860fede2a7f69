find_package(SQLite3 3.35 REQUIRED)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)

add_library(gridhall_store STATIC
  compressed.cpp
  memory/contests.cpp
  memory/kept_session.cpp
  memory/memory_store.cpp
  packing/event_log.cpp
  rating_rows.cpp
  sql/arenas.cpp
  sql/contests.cpp
  sql/sql_store.cpp
  sqlite/backlog.cpp
  sqlite/data_folder.cpp
  sqlite/database.cpp
  sqlite/digest.cpp
  sqlite/filed_events.cpp
  sqlite/log.cpp
  sqlite/log_entry.cpp
  sqlite/schema.cpp
  sqlite/sqlite_store.cpp
  sqlite/watermark.cpp
  store.cpp)
target_link_libraries(gridhall_store PUBLIC gridhall_rating
  PRIVATE PkgConfig::lz4 PkgConfig::sodium SQLite::SQLite3)

add_subdirectory(postgres)
