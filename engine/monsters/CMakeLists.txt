target_sources(gridhall_engine PRIVATE bots.cpp free_spots.cpp game.cpp grid.cpp)
