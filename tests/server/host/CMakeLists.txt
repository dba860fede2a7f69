gridhall_test(host_test LINK gridhall_net SOURCES message_parts_test.cpp nats_test.cpp)
