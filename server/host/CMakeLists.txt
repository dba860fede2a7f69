target_sources(gridhall_net PRIVATE
  message_parts.cpp nats_bus.cpp nats_connection.cpp nats_protocol.cpp nats_url.cpp server.cpp)
target_link_libraries(gridhall_net PUBLIC gridhall_core)
