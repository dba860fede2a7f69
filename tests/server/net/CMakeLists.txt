gridhall_test(net_test LINK gridhall_net SOURCES proxies_test.cpp)
