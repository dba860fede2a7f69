#pragma once

#include "engine/scrabble/tactician/appraisal.hpp"

namespace gridhall::scrabble {

/// A probability in millionths. Whole numbers make the same choices on every machine.
using Chance = std::int64_t;
inline constexpr Chance certain = 1'000'000;

/// How far off an endgame's result may be when it is played by rote or is not proved.
inline constexpr Equity endgame_doubt = 8 * one_point;

/// The chance of ending ahead, with a draw as half. `lead` counts the leaves of both players.
Chance chance_of_winning(Equity lead, Prospect rest);

/// The same for a table of any size, from the expected lead over each of the others.
Chance chance_of_beating_all(std::span<const Equity> leads, Equity deviation);

}  // namespace gridhall::scrabble
