gridhall_test(scrabble_engine_test LINK gridhall_engine SOURCES
  alphabet_test.cpp
  bots_test.cpp
  brute_force.cpp
  cgp_test.cpp
  challenge_test.cpp
  equipment_test.cpp
  game_test.cpp
  gcg_replay_test.cpp
  gcg_test.cpp
  lexicon_test.cpp
  library_test.cpp
  move_generator_test.cpp
  notation_test.cpp
)
