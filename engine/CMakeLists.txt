add_library(gridhall_engine STATIC
  budget.cpp csv.cpp files.cpp names.cpp random.cpp text.cpp threads.cpp)
add_library(Gridhall::engine ALIAS gridhall_engine)
target_compile_features(gridhall_engine PUBLIC cxx_std_20)
target_link_libraries(gridhall_engine
  PUBLIC fmt::fmt gridhall_words PRIVATE PkgConfig::gridhall_c_libraries Threads::Threads)

# To a parent project these are system headers, so its warnings are not about them.
set(header_kind SYSTEM)
if(PROJECT_IS_TOP_LEVEL)
  set(header_kind "")
endif()
target_include_directories(gridhall_engine BEFORE PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(gridhall_engine ${header_kind}
  INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

add_subdirectory(monsters)
add_subdirectory(scrabble)
add_subdirectory(words)
if(GRIDHALL_INSTALL)
  add_subdirectory(package)
endif()
