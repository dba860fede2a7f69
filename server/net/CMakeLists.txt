find_package(Boost 1.74 REQUIRED CONFIG)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)

add_library(gridhall_net STATIC dial.cpp link.cpp listener.cpp message_parts.cpp nats_bus.cpp
  server.cpp tls.cpp)
target_link_libraries(gridhall_net
  PUBLIC gridhall_core spdlog::spdlog
  PRIVATE gridhall_web Boost::headers OpenSSL::SSL PkgConfig::nats Threads::Threads)
# Asio is most of these files' compile time, so they share one translation unit.
set_target_properties(gridhall_net PROPERTIES UNITY_BUILD ON)
