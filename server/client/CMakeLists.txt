add_library(gridhall_client STATIC
  bot_seat.cpp
  child_process.cpp
  client.cpp
  interrupt.cpp
  local_server.cpp)
target_link_libraries(gridhall_client PUBLIC gridhall_core gridhall_store)
