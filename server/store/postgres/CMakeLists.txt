pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

add_library(gridhall_postgres STATIC
  database.cpp
  import.cpp
  lease.cpp
  postgres_store.cpp
  schema.cpp
  sessions.cpp
  sharing.cpp
  use_lock.cpp
  values.cpp)
target_link_libraries(gridhall_postgres PUBLIC gridhall_store PRIVATE Boost::headers PkgConfig::libpq)
