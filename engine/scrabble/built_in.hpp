#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/scrabble/layout.hpp"
#include "engine/scrabble/tile_set.hpp"

namespace gridhall::scrabble {

/// `english` first. Letters are in the order by which KWG files number them.
std::vector<std::pair<std::string, TileSet>> built_in_tile_sets();

const TileSet& english_tiles();
/// Whether it has the English letters and values. The counts may differ, as on the large board.
bool scores_like_english(const TileSet& tiles);

/// `standard`, then the 21 x 21 `super`.
std::vector<std::pair<std::string, Layout>> built_in_layouts();

}  // namespace gridhall::scrabble
