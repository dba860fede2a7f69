# Defines Gridhall::engine. It is a static library, so its user links its dependencies too.
include(CMakeFindDependencyMacro)
if(NOT TARGET fmt::fmt)
  find_dependency(fmt)
endif()
find_dependency(Threads)
find_dependency(PkgConfig)

pkg_check_modules(gridhall_c_libraries QUIET IMPORTED_TARGET libsodium libutf8proc)
if(NOT gridhall_c_libraries_FOUND)
  set(Gridhall_FOUND FALSE)
  set(Gridhall_NOT_FOUND_MESSAGE "Gridhall needs pkg-config to find libsodium and libutf8proc.")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/GridhallTargets.cmake)
