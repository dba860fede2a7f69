#pragma once

#include <string>
#include <string_view>

#include "engine/scrabble/leaves/leaves.hpp"

namespace gridhall::scrabble {

/// The heading `tiles,term`, then a line such as `QU,9.25` for each term that is not zero.
std::string write_leaves(const Leaves& leaves, const Alphabet& alphabet);

/// Reads that, also as a spreadsheet saves it. A refusal names the line and the cause.
Leaves read_leaves(std::string_view text, const Alphabet& alphabet);

}  // namespace gridhall::scrabble
