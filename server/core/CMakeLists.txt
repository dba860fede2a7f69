# One target, since each more would read the JSON library's headers again. .ci/check-layers keeps
# the rooms depending one way.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(gridhall_core STATIC ${sources})
target_link_libraries(gridhall_core PUBLIC gridhall_protocol gridhall_store
  PRIVATE Boost::headers PkgConfig::sodium)

optimise_for_moves(gridhall_core
  commands/play.cpp
  connections/connections.cpp
  connections/held_output.cpp
  requests/call.cpp
  serving/dispatch.cpp
  serving/serve_connection.cpp
  sessions/deadlines.cpp
  sessions/referee.cpp
  sessions/sessions.cpp
  table/session.cpp
  table/session_record.cpp)
