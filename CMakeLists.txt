cmake_minimum_required(VERSION 3.22)
# Otherwise a parent project that has no version would be given this one's.
foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
  set(CMAKE_PROJECT_VERSION${part} "${CMAKE_PROJECT_VERSION${part}}")
endforeach()
project(Gridhall VERSION 0.1.0 LANGUAGES CXX)

option(GRIDHALL_INSTALL "Add Gridhall's files to cmake --install" ${PROJECT_IS_TOP_LEVEL})

# The engine's dependencies. A parent project may bring its own fmt.
if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gridhall_c_libraries REQUIRED IMPORTED_TARGET libsodium libutf8proc)

# A parent project gets only the engine, built with the parent's own flags.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(engine)
  return()
endif()

option(GRIDHALL_ENGINE_ONLY "Build only the engine, which needs none of the server's libraries" OFF)
option(GRIDHALL_TESTS "Build the tests" OFF)
option(GRIDHALL_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(GRIDHALL_WERROR "Treat warnings as errors" OFF)
set(GRIDHALL_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  set(optimising_with_gcc ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Each translation unit compiles the libraries' templates anew, so a unity build makes a whole
# target one unit.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Sources in a unity batch, or 0 for all")
find_program(ccache ccache NO_CACHE)
if(ccache AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${ccache})
endif()
cmake_host_system_information(RESULT memory_mb QUERY TOTAL_PHYSICAL_MEMORY)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND memory_mb GREATER 7000)
  # GCC spends a tenth of its time collecting garbage, unless it may fill 1.5 GB first.
  add_compile_options(--param=ggc-min-heapsize=1500000)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns inside std::string for "literal" + string (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(GRIDHALL_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDHALL_SANITIZE)
  add_compile_options(-fsanitize=${GRIDHALL_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GRIDHALL_SANITIZE})
endif()
if(GRIDHALL_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Each layer links only the one before it, so a call the other way fails to link.
add_subdirectory(engine)
if(GRIDHALL_SANITIZE)
  # Instrumented and not optimised, its searches would be too slow to test.
  target_compile_options(gridhall_engine PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()
if(GRIDHALL_ENGINE_ONLY)
  return()
endif()

add_subdirectory(engine/lua)

find_package(nlohmann_json 3.10 REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
# Beyond the engine there are few tight loops, and inlining is what counts. The other passes of -O2
# and -O3 only lengthen the build.
if(optimising_with_gcc)
  add_compile_options(-O1 -finline-functions -finline-small-functions -findirect-inlining
    -fstrict-aliasing -foptimize-sibling-calls -falign-functions -freorder-blocks-algorithm=stc)
endif()

# The sources that every move runs through do gain from -O2, and from a unit so small that GCC's
# limit on inlining is not used up. Paths are from the target's folder.
function(optimise_for_moves target)
  if(NOT optimising_with_gcc)
    return()
  endif()
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${ARGN})
  file(CONFIGURE OUTPUT moves.cpp CONTENT "${includes}")
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/moves.cpp PROPERTIES
    COMPILE_OPTIONS "-O2;--param=inline-unit-growth=200;-Wno-subobject-linkage")
  # First, since the linker keeps the first copy of a template.
  get_target_property(others ${target} SOURCES)
  set_target_properties(${target} PROPERTIES SOURCES "${CMAKE_CURRENT_BINARY_DIR}/moves.cpp;${others}")
endfunction()

add_subdirectory(protocol)
add_subdirectory(server)

if(GRIDHALL_TESTS OR GRIDHALL_FUZZ)
  enable_testing()
  add_subdirectory(tests/server/world)
endif()
if(GRIDHALL_TESTS)
  add_subdirectory(tests)
endif()
if(GRIDHALL_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
