#pragma once

#include "engine/scrabble/game.hpp"
#include "engine/scrabble/tactician/regression.hpp"

namespace gridhall::scrabble::tactician {

/// Each of these has `equity` play the game out, and adds samples to the regression of each case.
/// They build on the appraisals of the model in the game's rules.

/// For the edge and the variance of the position after each turn.
void learn_from_positions(Game game, std::span<Regression> by_case);

/// For the gain and the risk of each turn's candidates.
void learn_from_candidates(Game game, Random& random, std::span<Regression> by_case);

}  // namespace gridhall::scrabble::tactician
