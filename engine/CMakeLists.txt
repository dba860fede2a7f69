add_library(gridhall_engine STATIC names.cpp random.cpp text.cpp)
target_include_directories(gridhall_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridhall_engine
  PUBLIC fmt::fmt gridhall_words PRIVATE PkgConfig::sodium PkgConfig::utf8proc Threads::Threads)

add_subdirectory(monsters)
add_subdirectory(scrabble)
add_subdirectory(words)
