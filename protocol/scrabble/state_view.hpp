#pragma once

#include <optional>

#include "engine/scrabble/game.hpp"
#include "protocol/game.hpp"

namespace gridhall::scrabble {

/// Scrabble's part of `state`, for a seat or an onlooker.
GameView describe_state(const Game& game, std::optional<Seat> viewer);

}  // namespace gridhall::scrabble
