add_library(gridhall_contest STATIC glicko.cpp schedule.cpp statistics.cpp swiss.cpp tournament.cpp)
target_link_libraries(gridhall_contest PUBLIC gridhall_engine)
