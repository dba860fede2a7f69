find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)

# `web` and `host` add their sources. Asio is most of their compile time, so in any build they
# share one translation unit.
add_library(gridhall_net STATIC
  address.cpp dial.cpp listener.cpp plain_link.cpp poller.cpp proxies.cpp proxy_greeting.cpp
  proxy_header.cpp tls.cpp tls_link.cpp)
target_link_libraries(gridhall_net
  PUBLIC gridhall_engine spdlog::spdlog PRIVATE Boost::headers OpenSSL::SSL Threads::Threads)
set_target_properties(gridhall_net PROPERTIES UNITY_BUILD ON)
