#include "engine/scrabble/tile_set.hpp"

#include "engine/scrabble/errors.hpp"

namespace gridhall::scrabble {

TileSet::TileSet(Alphabet alphabet, std::vector<Supply> supplies)
    : alphabet_(std::move(alphabet)), supplies_(std::move(supplies)) {
  for (const auto [count, value] : supplies_) {
    if (count < 0 || count > max_tiles || value < 0 || value > max_value) {
      reject("a tile's count is 0 to {} and its value 0 to {}", max_tiles, max_value);
    }
  }
  if (total() < 2 * rack_size || total() > max_tiles) {
    reject("a tile set has {} to {} tiles, not {}", 2 * rack_size, max_tiles, total());
  }
}

int TileSet::total() const {
  int sum = 0;
  for (const Supply& supply : supplies_) sum += supply.count;
  return sum;
}

int TileSet::value(std::span<const Tile> tiles) const {
  int sum = 0;
  for (const Tile tile : tiles) sum += value(tile);
  return sum;
}

TileSet TileSet::renumbered(const Alphabet& alphabet) const {
  std::vector<Supply> supplies(alphabet.size() + 1);
  supplies[blank] = supplies_[blank];
  for (Tile tile = 1; tile <= alphabet_.last_letter(); ++tile) {
    const std::optional<Tile> number = alphabet.find(alphabet_.letters()[tile - 1].capital);
    if (!number) reject("the word list has no letter {}", alphabet_.spell(tile));
    supplies[*number] = supplies_[tile];
  }
  return {alphabet, std::move(supplies)};
}

}  // namespace gridhall::scrabble
