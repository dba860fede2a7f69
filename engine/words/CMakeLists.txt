find_path(GRIDHALL_SCOWL_DIR english-words.10 PATHS /usr/share/dict/scowl
          DOC "The folder of SCOWL's word lists")
find_file(GRIDHALL_SCOWL_NOTICE copyright PATHS /usr/share/doc/scowl NO_DEFAULT_PATH
          DOC "SCOWL's copyright notice")
if(NOT GRIDHALL_SCOWL_DIR OR NOT GRIDHALL_SCOWL_NOTICE)
  message(FATAL_ERROR "The default word list needs SCOWL. Install the package scowl, or set "
                      "GRIDHALL_SCOWL_DIR and GRIDHALL_SCOWL_NOTICE.")
endif()

# Size 95 holds forms that hardly any dictionary lists.
file(GLOB scowl_lists ${GRIDHALL_SCOWL_DIR}/*-words.[1-7]? ${GRIDHALL_SCOWL_DIR}/*-words.80)

add_custom_command(
  OUTPUT default_words.cpp common_words.cpp
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${scowl_lists}" -DNOTICE=${GRIDHALL_SCOWL_NOTICE}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/make_word_list.cmake
  DEPENDS make_word_list.cmake corrections.txt avoided.txt default_words.cpp.in common_words.cpp.in
          ${scowl_lists} ${GRIDHALL_SCOWL_NOTICE}
  COMMENT "Making the default word list"
  VERBATIM)

add_library(gridhall_words STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/common_words.cpp ${CMAKE_CURRENT_BINARY_DIR}/default_words.cpp)
target_include_directories(gridhall_words BEFORE PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(gridhall_words PRIVATE cxx_std_20)
set_target_properties(gridhall_words PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
