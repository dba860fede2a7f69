add_subdirectory(scrabble)
