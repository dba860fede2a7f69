add_library(gridhall_world STATIC small_games.cpp world.cpp)
target_link_libraries(gridhall_world PUBLIC gridhall_core gridhall_store)
