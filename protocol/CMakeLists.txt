add_library(gridhall_protocol STATIC command.cpp json.cpp)
target_link_libraries(gridhall_protocol PUBLIC gridhall_engine nlohmann_json::nlohmann_json)

add_subdirectory(monsters)
add_subdirectory(scrabble)
