find_package(simdjson REQUIRED)

add_library(gridhall_protocol STATIC
  catalogue/arena_commands.cpp
  catalogue/assets.cpp
  catalogue/catalogue.cpp
  catalogue/contest_commands.cpp
  catalogue/field_schema.cpp
  catalogue/friend_commands.cpp
  catalogue/operator_commands.cpp
  catalogue/options.cpp
  catalogue/schema.cpp
  catalogue/session_commands.cpp
  catalogue/session_shapes.cpp
  catalogue/tournament_commands.cpp
  catalogue/wording.cpp
  command/command.cpp
  game/bot_choice.cpp
  game/game.cpp
  game/game_type.cpp
  json/base64.cpp
  json/json.cpp
  json/members.cpp
  record/verify.cpp
  request/fingerprint.cpp
  request/line_splitter.cpp
  request/request_parser.cpp
  request/request_reader.cpp
  request/typed_command.cpp
  text/arena_text.cpp
  text/contest_text.cpp
  text/friend_text.cpp
  text/help.cpp
  text/operator_text.cpp
  text/text_form.cpp
  text/tournament_text.cpp)
target_link_libraries(gridhall_protocol PUBLIC gridhall_engine nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::sodium simdjson::simdjson)

add_subdirectory(lua)
add_subdirectory(monsters)
add_subdirectory(scrabble)

optimise_for_moves(gridhall_protocol
  command/command.cpp
  json/members.cpp
  monsters/monsters_game.cpp
  monsters/saved_form.cpp
  request/line_splitter.cpp
  request/request_parser.cpp
  request/request_reader.cpp)
