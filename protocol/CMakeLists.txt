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
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  # Within GCC's usual limits, the JSON library's lexer makes several calls for each byte.
  set_source_files_properties(request_parser.cpp PROPERTIES
    COMPILE_OPTIONS "--param=inline-unit-growth=400;--param=max-inline-insns-single=200")
endif()

add_subdirectory(monsters)
add_subdirectory(scrabble)
