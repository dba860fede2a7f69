gridhall_test(store_test LINK gridhall_postgres gridhall_world SOURCES
  any_store.cpp
  arenas_test.cpp
  contests_test.cpp
  damage_test.cpp
  data_folder_test.cpp
  events_test.cpp
  leases_test.cpp
  players_test.cpp
  pruning_test.cpp
  sessions_test.cpp)
