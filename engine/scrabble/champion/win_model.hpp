#pragma once

#include "engine/scrabble/search/valuation.hpp"

namespace gridhall::scrabble {

/// A probability in millionths. Whole numbers make the same choices on every machine.
using Chance = std::int64_t;
inline constexpr Chance certain = 1'000'000;

/// What the rest of a game adds to the lead of the player to move over the next.
struct Prospect {
  Equity mean = 0;
  Equity deviation = 0;
};

/// How far off an endgame's result may be when it is played by rote or is not proved.
inline constexpr Equity endgame_doubt = 8 * one_point;

/// From the table that `fit_win_model` gave for the English game of two.
Prospect prospect_with(int bag_size, int players = 2);

/// The chance of ending ahead, with a draw as half. `lead` counts the leaves of both players.
Chance chance_of_winning(Equity lead, Prospect rest);

/// The same for a table of any size, from the expected lead over each of the others.
Chance chance_of_beating_all(std::span<const Equity> leads, Equity deviation);

}  // namespace gridhall::scrabble
