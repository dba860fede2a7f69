#pragma once

#include <memory>
#include <string_view>

#include "engine/scrabble/leaves/leaves.hpp"
#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

/// The rules' own table if they have one, or else the built-in one for tiles with the English
/// letters and values, or else `rough_leaves`.
std::shared_ptr<const Leaves> leaves_for(const Rules& rules);

/// What holds in any language: keep a blank, and play off duplicates and tiles of high value.
Leaves rough_leaves(const TileSet& tiles);

/// The contents of english.csv.
std::string_view english_leaves_text();

}  // namespace gridhall::scrabble
