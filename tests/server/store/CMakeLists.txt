gridhall_test(store_test LINK gridhall_store SOURCES data_folder_test.cpp store_test.cpp)
