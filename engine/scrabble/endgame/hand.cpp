#include "engine/scrabble/endgame/hand.hpp"

namespace gridhall::scrabble::endgame {

Hand::Hand(const Rack& rack, const TileSet& tiles)
    : whole_(static_cast<Subset>((1 << rack.size()) - 1)) {
  for (int i = 0; i < rack.size(); ++i) copies_[rack.begin()[i]] |= static_cast<Subset>(1 << i);
  for (unsigned bits = 1; bits <= whole_; ++bits) {
    const Tile tile = rack.begin()[std::countr_zero(bits)];
    const unsigned rest = bits & (bits - 1);
    const int spare = copies_[tile] & ~normal_[rest];
    normal_[bits] = static_cast<Subset>(normal_[rest] | (spare & -spare));
    points_[bits] = points_[rest] + tiles.value(tile);
    kinds_[bits] = kinds_[rest] | only(tile);
  }
}

}  // namespace gridhall::scrabble::endgame
