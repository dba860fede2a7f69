#pragma once

#include <optional>

#include "engine/scrabble/game.hpp"
#include "protocol/json.hpp"

namespace gridhall::scrabble {

/// Scrabble's part of `state`, for a seat or an onlooker.
Json describe_state(const Game& game, std::optional<Seat> viewer);

}  // namespace gridhall::scrabble
