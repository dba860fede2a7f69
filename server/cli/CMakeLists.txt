find_package(CLI11 2.1 REQUIRED)

add_executable(gridhall
  backup_command.cpp
  games.cpp
  input_lines.cpp
  library_options.cpp
  main.cpp
  match.cpp
  match_command.cpp
  moves_command.cpp
  output.cpp
  play_row.cpp
  progress_bar.cpp
  replay_command.cpp
  serve_command.cpp
  train_command.cpp
  verify_command.cpp
)
target_link_libraries(gridhall PRIVATE
  gridhall_net gridhall_store gridhall_words CLI11::CLI11 PkgConfig::sodium Threads::Threads)
target_compile_definitions(gridhall PRIVATE GRIDHALL_VERSION="${PROJECT_VERSION}")
set_target_properties(gridhall PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS gridhall)
