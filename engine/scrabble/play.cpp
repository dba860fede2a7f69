#include "engine/scrabble/play.hpp"

#include <tuple>

namespace gridhall::scrabble {

int Play::placed() const {
  return tiles.size() - static_cast<int>(std::ranges::count(tiles, no_tile));
}

Rack Play::used() const {
  Rack rack;
  for (const Tile tile : tiles) {
    if (tile != no_tile) rack.add(unplayed(tile));
  }
  return rack;
}

bool ranks_before(const Play& one, const Play& other) {
  if (one.score != other.score) return one.score > other.score;
  const auto tie_breaks = [](const Play& play) {
    return std::tuple(std::ranges::count_if(play.tiles, is_played_blank), play.direction,
                      play.start, play.tiles);
  };
  return tie_breaks(one) < tie_breaks(other);
}

}  // namespace gridhall::scrabble
