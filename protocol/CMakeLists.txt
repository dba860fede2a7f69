add_library(gridhall_protocol STATIC
  bot_choice.cpp
  catalogue.cpp
  command.cpp
  contest_commands.cpp
  contest_text.cpp
  help.cpp
  json.cpp
  line_splitter.cpp
  members.cpp
  operator_commands.cpp
  request_parser.cpp
  request_reader.cpp
  schema.cpp
  session_commands.cpp
  session_shapes.cpp
  text_form.cpp
  typed_command.cpp
  verify.cpp)
target_link_libraries(gridhall_protocol PUBLIC gridhall_engine nlohmann_json::nlohmann_json)

add_subdirectory(monsters)
add_subdirectory(scrabble)
