#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Sets the built-in bot that is to move thinking. Its answer is judged like anyone's, and is
/// dropped if the session has moved on meanwhile.
void start_bot_turn(Hall& hall, const Session& session);

/// Lets a bot that needs only microseconds answer a player's move here and now, so that both
/// moves share a commit and a write.
void let_instant_bot_answer(Hall& hall, Session& session);

}  // namespace gridhall
