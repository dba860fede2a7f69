add_executable(simulate
  arena/arena_run.cpp
  arena/caller.cpp
  arena/cast.cpp
  audit.cpp
  clock_audit.cpp
  cluster_storm.cpp
  contest_audit.cpp
  directing.cpp
  friends_audit.cpp
  inspector.cpp
  main.cpp
  player.cpp
  requests.cpp
  simulation.cpp
  storm.cpp)
target_link_libraries(simulate PRIVATE gridhall_world)
if(GRIDHALL_SANITIZE)
  # A seed takes some fifty times as long.
  add_test(NAME Simulation.FirstSeeds COMMAND simulate 1 41)
else()
  add_test(NAME Simulation.FirstSeeds COMMAND simulate 1 300)
endif()
