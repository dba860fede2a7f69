find_package(CLI11 2.1 REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

add_executable(gridhall
  analysis_file.cpp
  analyze_command.cpp
  backup_command.cpp
  contender.cpp
  csv.cpp
  game_options.cpp
  games.cpp
  input_lines.cpp
  library_options.cpp
  main.cpp
  migrate_command.cpp
  moves_command.cpp
  output.cpp
  own_server.cpp
  play_row.cpp
  position_lines.cpp
  progress_bar.cpp
  replay_command.cpp
  saved_games.cpp
  schema_command.cpp
  solve_command.cpp
  train_command.cpp
  verify_command.cpp
  words_command.cpp
  bench/bench_command.cpp
  bench/callers.cpp
  bench/fleet.cpp
  contest/connect_command.cpp
  contest/local_entrant.cpp
  contest/remote.cpp
  contest/roster.cpp
  contest/tournament_command.cpp
  contest/tournament_desk.cpp
  match/bot_checks.cpp
  match/check_bot_command.cpp
  match/match.cpp
  match/match_command.cpp
  match/results.cpp
  serve/admin_command.cpp
  serve/health_command.cpp
  serve/logging.cpp
  serve/serve_command.cpp
  serve/serve_options.cpp
  serve/settings_sources.cpp
)
target_link_libraries(gridhall PRIVATE
  gridhall_client gridhall_net gridhall_postgres gridhall_words CLI11::CLI11
  PkgConfig::sodium PkgConfig::toml Threads::Threads)
if(NOT GRIDHALL_SANITIZE)
  # A quarter of a move's time went to the C library's allocator. Sanitizers bring their own.
  find_library(GRIDHALL_MIMALLOC mimalloc REQUIRED)
  target_link_libraries(gridhall PRIVATE -Wl,--push-state,--no-as-needed ${GRIDHALL_MIMALLOC} -Wl,--pop-state)
endif()
# Nothing here is hot, and it would be a third of the build.
target_compile_options(gridhall PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(gridhall PRIVATE GRIDHALL_VERSION="${PROJECT_VERSION}")
set_target_properties(gridhall PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
