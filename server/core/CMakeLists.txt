add_library(gridhall_core STATIC
  bot_turns.cpp
  broadcast.cpp
  call.cpp
  catch_up.cpp
  clock.cpp
  connections.cpp
  core.cpp
  deadlines.cpp
  dispatch.cpp
  journal.cpp
  loader.cpp
  persistence.cpp
  players.cpp
  request_keys.cpp
  secrets.cpp
  serve_connection.cpp
  session.cpp
  session_record.cpp
  session_view.cpp
  sessions.cpp
  workers.cpp
  commands/create.cpp
  commands/identity.cpp
  commands/play.cpp
  commands/records.cpp
  commands/seating.cpp)
target_link_libraries(gridhall_core PUBLIC gridhall_protocol PRIVATE PkgConfig::sodium)
