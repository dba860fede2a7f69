#pragma once

#include "engine/scrabble/champion/race.hpp"

namespace gridhall::scrabble {

/// With at most this many tiles in the bag, the opponent's likely racks are few enough to solve.
inline constexpr int look_ahead_bag = 3;

/// A race plays its endgames by rote. This solves those of its leaders, corrects their outcomes
/// by the difference, and sorts the contenders again.
void look_ahead(std::vector<Contender>& contenders, const View& view, Guesser& guesser,
                Budget budget);

}  // namespace gridhall::scrabble
