file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(
  OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page "-DFILES=${page_files}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS embed_page.cmake page_files.cpp.in ${page_files}
  COMMENT "Embedding the page"
  VERBATIM)

# On its own, so that a change to the page recompiles nothing else.
add_library(gridhall_page STATIC ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_include_directories(gridhall_page PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(gridhall_page PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

target_sources(gridhall_net PRIVATE
  answer.cpp gateway.cpp guard.cpp http_syntax.cpp site.cpp visit.cpp web_socket.cpp wire.cpp)
target_link_libraries(gridhall_net PRIVATE gridhall_page)
