find_package(CLI11 2.1 REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

# `client` adds its sources, which only the subcommands use.
add_library(gridhall_cli STATIC
  help_formatter.cpp
  program.cpp
  usage_message.cpp
  arena/arena_command.cpp
  arena/download.cpp
  arena/entrants.cpp
  arena/local_arena.cpp
  arena/run_command.cpp
  arena/submit_command.cpp
  arena/transfer.cpp
  arena/worker.cpp
  arena/worker_command.cpp
  arena/workshop.cpp
  bench/bench_command.cpp
  bench/callers.cpp
  bench/fleet.cpp
  contest/connect_command.cpp
  contest/local_entrant.cpp
  contest/program_copies.cpp
  contest/roster.cpp
  contest/tournament_command.cpp
  contest/tournament_desk.cpp
  contest/tournament_hosting.cpp
  games/check_rules_command.cpp
  games/contender.cpp
  games/game_options.cpp
  games/games.cpp
  games/library_options.cpp
  games/rules_files.cpp
  games/schema_command.cpp
  match/check_bot_command.cpp
  match/match.cpp
  match/match_command.cpp
  match/results.cpp
  match/saved_match.cpp
  match/schedule.cpp
  match/seat_report.cpp
  match/table.cpp
  records/verify_command.cpp
  remote/own_server.cpp
  remote/remote.cpp
  results/game_index.cpp
  results/game_report.cpp
  results/results_folder.cpp
  results/results_page.cpp
  scrabble/analysis_file.cpp
  scrabble/analyze_command.cpp
  scrabble/moves_command.cpp
  scrabble/position_lines.cpp
  scrabble/replay_command.cpp
  scrabble/search_options.cpp
  scrabble/solve_command.cpp
  scrabble/train_command.cpp
  scrabble/words_command.cpp
  serve/admin_command.cpp
  serve/config_option.cpp
  serve/health_command.cpp
  serve/logging.cpp
  serve/serve_command.cpp
  serve/serve_options.cpp
  serve/settings_sources.cpp
  store/backup_command.cpp
  store/migrate_command.cpp
  store/recover_command.cpp
  terminal/csv.cpp
  terminal/input_lines.cpp
  terminal/output.cpp
  terminal/progress_bar.cpp
  terminal/spreadsheet_text.cpp
)
target_link_libraries(gridhall_cli
  PUBLIC gridhall_core gridhall_sandbox gridhall_store CLI11::CLI11
  PRIVATE gridhall_net gridhall_page gridhall_postgres gridhall_words PkgConfig::gridhall_c_libraries
          PkgConfig::toml)
target_compile_definitions(gridhall_cli PRIVATE GRIDHALL_VERSION="${PROJECT_VERSION}")
if(optimising_with_gcc)
  # The subcommands leave their heavy work to the other libraries.
  target_compile_options(gridhall_cli PRIVATE -Og)
endif()
# A load generator must cost less than what it measures.
optimise_for_moves(gridhall_cli bench/callers.cpp bench/fleet.cpp)

# Of a template's copies, the linker keeps the first. So the most optimised code comes first.
add_executable(gridhall main.cpp
  $<TARGET_OBJECTS:gridhall_engine>
  $<TARGET_OBJECTS:gridhall_lua>
  $<TARGET_OBJECTS:gridhall_protocol>
  $<TARGET_OBJECTS:gridhall_core>
  $<TARGET_OBJECTS:gridhall_store>
  $<TARGET_OBJECTS:gridhall_net>)
target_link_libraries(gridhall PRIVATE gridhall_cli)
if(NOT GRIDHALL_SANITIZE)
  # A quarter of a move's time went to the C library's allocator. Sanitizers bring their own.
  find_library(GRIDHALL_MIMALLOC mimalloc REQUIRED)
  target_link_libraries(gridhall PRIVATE -Wl,--push-state,--no-as-needed ${GRIDHALL_MIMALLOC} -Wl,--pop-state)
endif()
set_target_properties(gridhall PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns inside the constructor of any std::stop_source on the stack.
  target_compile_options(gridhall_cli PRIVATE -Wno-maybe-uninitialized)
endif()
