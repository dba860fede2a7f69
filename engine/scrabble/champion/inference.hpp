#pragma once

#include "engine/random.hpp"
#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble {

/// A sample of what the last player may have kept, out of the `unseen` tiles: someone who scored 12
/// and kept five tiles had little better to do with them. It is empty if the play tells nothing.
std::vector<Rack> likely_leaves(const View& view, std::span<const Tile> unseen, Random& random,
                                Budget budget);

/// For the opponents before the last, whose plays the view does not show: what `equity` keeps of
/// random racks on this board. None in a game of two.
std::vector<Rack> usual_leaves(View view, std::span<const Tile> unseen, Random& random,
                               Budget budget);

}  // namespace gridhall::scrabble
