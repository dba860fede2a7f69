#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/scrabble/layout.hpp"
#include "engine/scrabble/tile_set.hpp"

namespace gridhall::scrabble {

/// `english` first. Letters are in the order by which KWG files number them.
std::vector<std::pair<std::string, TileSet>> built_in_tile_sets();

/// `standard`, then the 21 x 21 `super`.
std::vector<std::pair<std::string, Layout>> built_in_layouts();

}  // namespace gridhall::scrabble
