target_sources(gridhall_protocol PRIVATE
  commands.cpp
  drawing.cpp
  events.cpp
  lookups.cpp
  options.cpp
  replay.cpp
  scrabble_game.cpp
  scrabble_type.cpp
  state_view.cpp
  stored_form.cpp
  telling.cpp
)
