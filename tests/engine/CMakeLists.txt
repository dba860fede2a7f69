add_subdirectory(scrabble)
add_subdirectory(words)
