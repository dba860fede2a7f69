gridhall_test(gcg_test SOURCES gcg_test.cpp gcg_replay_test.cpp LINK gridhall_engine)
