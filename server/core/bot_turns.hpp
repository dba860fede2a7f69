#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Sets the built-in bot that is to move thinking. Its answer is judged like anyone's, and is
/// dropped if the session has moved on meanwhile.
void start_bot_turn(Hall& hall, const Session& session);

/// The seed of a bot's choices in the current turn, so that a seeded session repeats them.
Seed bot_seed(const Session& session);

}  // namespace gridhall
