#include "engine/scrabble/tactician/pool.hpp"

#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble::tactician {
namespace {

Fixed chance_of_any(int wanted, int among, int drawn) {
  if (wanted == 0) return 0;
  if (among - wanted < drawn) return unit;
  double misses = unit;
  double ways = 1;
  for (int taken = 0; taken < drawn; ++taken) {
    misses *= among - wanted - taken;
    ways *= among - taken;
  }
  return unit - static_cast<Fixed>(misses / ways);
}

}  // namespace

Pool::Pool(const View& view, const Leaves& leaves)
    : Pool(unseen_tiles(view), view.opponents.empty() ? rack_size : view.opponents.front().tiles,
           view.rules, leaves) {}

Pool::Pool(const TileCounts& unseen, int tiles_on_rack, const Rules& rules, const Leaves& leaves)
    : rack_tiles(tiles_on_rack) {
  const TileSet& tiles = *rules.tiles;
  const Tile last = tiles.alphabet().last_letter();
  int total = 0;
  Fixed total_value = 0;
  for (Tile tile = 0; tile <= last; ++tile) {
    const Letter& letter = letters[tile] = {std::max(unseen[tile], 0), tiles.value(tile)};
    size += letter.count;
    mean_value += unit * letter.count * letter.value;
    quality += unit * letter.count * leaves.term(leaves.number_of(Rack({&tile, 1}))) / one_point;
    total += tiles.count(tile);
    total_value += unit * tiles.count(tile) * letter.value;
  }
  size = std::max(size, 1);
  mean_value /= size;
  quality /= size;
  extra_value = mean_value - total_value / total;
  blanks = unit * rack_size * letters[blank].count / size;

  for (Tile tile = 1; tile <= last; ++tile) {
    Letter& letter = letters[tile];
    letter.held = chance_of_any(letter.count, size, rack_tiles);
    // A blank is seldom spent on a hook, so it counts as a third of each letter.
    const Fixed now = Fixed{3 * letter.count + letters[blank].count} * total;
    const Fixed at_first = Fixed{std::max(3 * tiles.count(tile) + tiles.count(blank), 1)} * size;
    const Fixed plenty = unit * now / at_first;
    for (int place = 0; const int share : rules.lexicon->shares(tile).by_place) {
      letter.fit[place++] = times(share, plenty);
    }
  }
  dear_value = hook((only(last) - 1) << 1).dear_value;
}

Pool::Hook Pool::hook(LetterSet allowed) const {
  Hook hook;
  Fixed weights = 1;
  while (allowed != 0) {
    const Letter& letter = letters[take_first(allowed)];
    for (std::size_t place = 0; place < hook.fit.size(); ++place) {
      hook.fit[place] += letter.fit[place];
    }
    weights += letter.held * letter.value;
    hook.dear_value += letter.held * letter.value * letter.value;
  }
  for (Fixed& fit : hook.fit) fit = std::min(fit, 2 * unit);
  hook.dear_value = hook.dear_value * unit / weights;
  return hook;
}

}  // namespace gridhall::scrabble::tactician
