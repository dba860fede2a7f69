# Installs the public headers in header_folder, with every header that they include.
cmake_policy(VERSION 3.22)

# docs/engine.md promises these.
set(pending
  budget.hpp
  random.hpp
  refusal.hpp
  standing.hpp
  monsters/bots.hpp
  monsters/game.hpp
  monsters/grid.hpp
  monsters/rules.hpp
  monsters/shape.hpp
  scrabble/alphabet.hpp
  scrabble/board.hpp
  scrabble/bots.hpp
  scrabble/cgp.hpp
  scrabble/endgame/solver.hpp
  scrabble/errors.hpp
  scrabble/game.hpp
  scrabble/game_state.hpp
  scrabble/gcg.hpp
  scrabble/gcg_replay.hpp
  scrabble/layout.hpp
  scrabble/lexicon.hpp
  scrabble/library.hpp
  scrabble/library_files.hpp
  scrabble/move_generator.hpp
  scrabble/notation.hpp
  scrabble/play.hpp
  scrabble/position.hpp
  scrabble/rack.hpp
  scrabble/rules.hpp
  scrabble/square.hpp
  scrabble/tile.hpp
  scrabble/tile_set.hpp
  scrabble/view.hpp
  words/default_words.hpp)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH engine_folder)
cmake_path(ABSOLUTE_PATH header_folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
set(installed "")
while(pending)
  list(POP_FRONT pending header)
  if(header IN_LIST installed)
    continue()
  endif()
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH subfolder)
  file(INSTALL ${engine_folder}/${header} DESTINATION ${header_folder}/engine/${subfolder})

  file(STRINGS ${engine_folder}/${header} included REGEX "^#include \"engine/")
  list(TRANSFORM included REPLACE "^#include \"engine/([^\"]+)\".*" "\\1")
  list(APPEND pending ${included})
endwhile()
