#pragma once

#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble {

/// The few moves that are near enough to `equity`'s best for the model to prefer them.
std::vector<ValuedMove> tactical_candidates(const View& view);

/// The candidate with the best equity, gain and risk together. It ignores a play that could be
/// challenged.
Move tactician_move(const View& view);

}  // namespace gridhall::scrabble
