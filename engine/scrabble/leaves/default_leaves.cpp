#include "engine/scrabble/leaves/default_leaves.hpp"

#include "engine/scrabble/built_in.hpp"
#include "engine/scrabble/leaves/leaves_file.hpp"

namespace gridhall::scrabble {

std::shared_ptr<const Leaves> leaves_for(const Rules& rules) {
  if (rules.leaves) return rules.leaves;
  if (!scores_like_english(*rules.tiles)) {
    return std::make_shared<Leaves>(rough_leaves(*rules.tiles));
  }
  static const Leaves english = read_leaves(english_leaves_text(), english_tiles().alphabet());
  // With no owner, so that threads have no count to contend for.
  return {std::shared_ptr<void>(), &english};
}

Leaves rough_leaves(const TileSet& tiles) {
  constexpr Equity per_blank = 25 * one_point;
  constexpr Equity per_duplicate = -5 * one_point;
  constexpr Equity per_point_over_two = -one_point / 2;
  Leaves leaves(tiles.alphabet().size(), 2);
  for (Tile tile = 0; tile <= tiles.alphabet().last_letter(); ++tile) {
    Rack group;
    group.add(tile);
    leaves.set_term(leaves.number_of(group),
                    tile == blank ? per_blank : per_point_over_two * (tiles.value(tile) - 2));
    group.add(tile);
    leaves.set_term(leaves.number_of(group), per_duplicate);
  }
  return leaves;
}

}  // namespace gridhall::scrabble
