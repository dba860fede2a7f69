#pragma once

#include <vector>

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

/// Every legal play, ranked, found by laying each word of the list on each stretch of the board.
/// It uses no word graph, anchor or cross-check.
std::vector<Play> brute_force_plays(const Board& board, const Rack& rack, const Rules& rules);

}  // namespace gridhall::scrabble
