#include "engine/scrabble/rack.hpp"

#include "engine/scrabble/errors.hpp"

namespace gridhall::scrabble {

Rack::Rack(std::span<const Tile> tiles) {
  if (tiles.size() > rack_size) {
    reject("a rack holds at most {} tiles, not {}", rack_size, tiles.size());
  }
  for (const Tile tile : tiles) add(tile);
}

void Rack::add(Tile tile) {
  const auto rank = [](Tile one) { return one == blank ? max_letters + 1 : one; };
  int place = size_++;
  for (; place > 0 && rank(tiles_[place - 1]) > rank(tile); --place) {
    tiles_[place] = tiles_[place - 1];
  }
  tiles_[place] = tile;
}

void Rack::add(const Rack& tiles) {
  for (const Tile tile : tiles) add(tile);
}

bool Rack::remove(Tile tile) {
  const auto place = std::find(begin(), end(), tile) - begin();
  if (place == size_) return false;
  std::shift_left(tiles_.begin() + place, tiles_.end(), 1);
  tiles_[--size_] = 0;
  return true;
}

Rack Rack::without(const Rack& other) const {
  Rack rest = *this;
  for (const Tile tile : other) rest.remove(tile);
  return rest;
}

Rack read_rack(std::string_view text, const Alphabet& alphabet) {
  return Rack(alphabet.read_tiles(text));
}

}  // namespace gridhall::scrabble
