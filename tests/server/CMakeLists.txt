add_subdirectory(cli)
add_subdirectory(core)
add_subdirectory(simulation)
add_subdirectory(store)
