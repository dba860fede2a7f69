file(READ leaves/english.csv english_leaves)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS leaves/english.csv)
configure_file(leaves/english_leaves.cpp.in english_leaves.cpp @ONLY)
file(READ tactician/tactics.csv built_in_tactics)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tactician/tactics.csv)
configure_file(tactician/built_in_tactics.cpp.in built_in_tactics.cpp @ONLY)

target_sources(gridhall_engine PRIVATE
  alphabet.cpp
  analysis.cpp
  board.cpp
  bots.cpp
  built_in.cpp
  cgp.cpp
  champion/champion.cpp
  champion/endings.cpp
  champion/guesses.cpp
  champion/inference.cpp
  champion/plan.cpp
  champion/playout.cpp
  champion/race.cpp
  champion/runner.cpp
  champion/track.cpp
  champion/win_model.cpp
  cross_checks.cpp
  endgame/hand.cpp
  endgame/lines.cpp
  endgame/outlook.cpp
  endgame/play_finder.cpp
  endgame/prospects.cpp
  endgame/search.cpp
  endgame/solver.cpp
  endgame/table.cpp
  endgame/threats.cpp
  equity.cpp
  gaddag.cpp
  game.cpp
  game_state.cpp
  gcg_event.cpp
  gcg_reader.cpp
  gcg_replay.cpp
  gcg_writer.cpp
  gentle.cpp
  known_lexicons.cpp
  kwg.cpp
  layout.cpp
  leaves/default_leaves.cpp
  leaves/leaves.cpp
  leaves/leaves_file.cpp
  leaves/training.cpp
  lexicon.cpp
  library.cpp
  library_files.cpp
  move_generator.cpp
  notation.cpp
  packed_words.cpp
  past_turn.cpp
  placement.cpp
  play.cpp
  position.cpp
  rack.cpp
  reading.cpp
  search/anagram_index.cpp
  search/best_plays.cpp
  search/gaps.cpp
  search/rack_subsets.cpp
  search/span_filler.cpp
  search/spans.cpp
  search/word_placer.cpp
  tactician/aftermath.cpp
  tactician/appraisal.cpp
  tactician/features.cpp
  tactician/lanes.cpp
  tactician/lessons.cpp
  tactician/out_race.cpp
  tactician/pool.cpp
  tactician/regression.cpp
  tactician/tactician.cpp
  tactician/tactics.cpp
  tactician/training.cpp
  tile_set.cpp
  tile_set_file.cpp
  word_list.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/built_in_tactics.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/english_leaves.cpp
)
