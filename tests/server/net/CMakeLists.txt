gridhall_test(net_test LINK gridhall_net SOURCES message_parts_test.cpp)
