#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// Sets the built-in bot that is to move thinking. Its answer is judged like anyone's, and is
/// dropped if the session has moved on meanwhile.
void start_bot_turn(Hall& hall, const Session& session);

}  // namespace gridhall
