#include "engine/scrabble/equity.hpp"

#include "engine/scrabble/leaves/default_leaves.hpp"
#include "engine/scrabble/search/best_plays.hpp"

namespace gridhall::scrabble {
namespace {

/// The share of all the tiles' points, in hundredths, that make a word just before (-1) or
/// after (1) this letter. In English it is about a half for a vowel and a tenth for a consonant.
Equity hook_share(Tile letter, int side, const Rules& rules) {
  const Gaddag& graph = rules.lexicon->graph();
  const auto points = [&](Tile tile) {
    return rules.tiles->count(tile) * rules.tiles->value(tile);
  };
  int hooking = 0;
  const Gaddag::Node root = side < 0 ? graph.backward_root() : graph.forward_root();
  graph.each_arc(graph.next(root, letter), [&](Tile other, Gaddag::Node node) {
    hooking += points(other) * (side < 0 ? node.turns_to_word() : node.is_word());
  });
  int total = 0;
  for (Tile other = 1; other <= rules.alphabet().last_letter(); ++other) total += points(other);
  return one_point * hooking / std::max(total, 1);
}

/// A reply on a premium beside the opening scores it in both directions.
Equity opening_penalty(const Play& play, const Rules& rules) {
  const Board board(rules.layout->size());
  Equity penalty = 0;
  for (int i = 0; i < play.tiles.size(); ++i) {
    for (const int side : {-1, 1}) {
      const Square beside = play.square(i).step(crossing(play.direction), side);
      if (!board.contains(beside)) continue;
      const Premium premium = rules.layout->at(beside);
      if (const int gain = premium.letter * premium.word - 1; gain > 0) {
        penalty += gain * hook_share(letter_of(play.tiles[i]), side, rules);
      }
    }
  }
  return penalty;
}

/// The best `count`, best first, as the places of the tiles kept.
std::vector<RackMask> best_exchanges(const View& view, const Valuation& valuation,
                                     std::size_t count) {
  std::vector<RackMask> best;
  if (view.bag_size < view.rules.exchange_minimum) return best;
  RackMask repeats = 0;
  for (int place = 1; place < view.rack.size(); ++place) {
    if (view.rack.begin()[place] == view.rack.begin()[place - 1]) repeats |= 1U << place;
  }
  const auto value = [&](RackMask kept) { return valuation.kept[kept]; };
  const int fewest_kept = view.rack.size() - view.bag_size;
  for (RackMask kept = 0; kept < whole_mask(view.rack); ++kept) {
    if (best.size() == count && value(kept) <= value(best.back())) continue;
    const bool skips_a_twin = ((kept & repeats) >> 1 & ~kept) != 0;
    if (skips_a_twin || (fewest_kept > 0 && std::popcount(kept) < fewest_kept)) continue;
    best.insert(std::ranges::upper_bound(best, value(kept), std::greater(), value), kept);
    if (best.size() > count) best.pop_back();
  }
  return best;
}

}  // namespace

TileCounts unseen_tiles(const View& view) {
  const TileSet& tiles = *view.rules.tiles;
  TileCounts unseen{};
  for (Tile tile = 0; tile <= tiles.alphabet().last_letter(); ++tile)
    unseen[tile] = tiles.count(tile);
  for (const Tile tile : view.rack) --unseen[tile];
  for (int row = 0; row < view.board.size(); ++row) {
    for (auto rest = view.board.filled_in(Direction::across, row); rest != 0; rest &= rest - 1) {
      --unseen[unplayed(view.board.at({row, std::countr_zero(rest)}))];
    }
  }
  return unseen;
}

Rack other_rack(const View& view) {
  Rack other;
  for (Tile tile = 0; int count : unseen_tiles(view)) {
    while (count-- > 0) other.add(tile);
    ++tile;
  }
  return other;
}

// With the bag empty, a kept tile may yet be played or may count against its owner. So it costs
// its points once, and half the leave's value stands for how well the rest will play.
ByRackMask<Equity> endgame_values(const Rack& rack, const TileCounts& unseen, std::size_t opponents,
                                  const Rules& rules) {
  constexpr Equity cost_of_another_turn = 10 * one_point;
  const TileSet& tiles = *rules.tiles;
  ByRackMask<Equity> values = leaves_for(rules)->values_in(rack);
  ByRackMask<Equity> costs{cost_of_another_turn};
  for (RackMask bit = 1; const Tile tile : rack) {
    for (RackMask mask = 0; mask < bit; ++mask) {
      costs[bit + mask] = costs[mask] + tiles.value(tile) * one_point;
      values[bit + mask] = std::min<Equity>(0, values[bit + mask] / 2 - costs[bit + mask]);
    }
    bit *= 2;
  }
  // Whoever goes out gains every other rack, and the average opponent also loses their own.
  Equity racks = 0;
  for (Tile tile = 0; tile <= tiles.alphabet().last_letter(); ++tile) {
    racks += one_point * unseen[tile] * tiles.value(tile);
  }
  values[0] = racks + racks / std::max<Equity>(static_cast<Equity>(opponents), 1);
  return values;
}

Valuation equity_valuation(const View& view) {
  const TileCounts unseen = unseen_tiles(view);
  Valuation valuation{view.bag_size == 0
                          ? endgame_values(view.rack, unseen, view.opponents.size(), view.rules)
                          : leaves_for(view.rules)->values_in(view.rack, unseen, view.bag_size)};
  if (view.board.empty()) {
    valuation.penalty = [&rules = view.rules](const Play& play) {
      return opening_penalty(play, rules);
    };
  }
  return valuation;
}

Work work_for_best_move(const Rack& rack) {
  constexpr Work usual = 20;
  // With more blanks than the index allows for, every play is listed.
  if (const int extra = rack.count(blank) - AnagramTable::max_blanks; extra > 0)
    return (usual * 100) << extra;
  return rack.full() ? usual : usual / 3;
}

std::vector<ValuedMove> best_moves(const View& view, std::size_t count, Equity margin) {
  if (count == 0) return {};
  const Valuation valuation = equity_valuation(view);
  std::vector<RackMask> exchanges = best_exchanges(view, valuation, count);
  // An exchange that ends the game never gets to use its leave.
  const bool would_end = view.scoreless_turns + 1 >= view.scoreless_limit;
  Wanted wanted{.count = count, .margin = margin};
  if (exchanges.size() == count && !would_end) wanted.floor = valuation.kept[exchanges.back()];

  std::vector<ValuedMove> moves;
  for (const auto& [play, equity] :
       best_plays(view.board, view.checks, view.rack, view.rules, valuation, wanted)) {
    moves.push_back({play, equity});
  }
  if (would_end && !moves.empty()) return moves;
  for (const RackMask kept : exchanges) {
    const Equity equity = valuation.kept[kept];
    const auto place = std::ranges::upper_bound(moves, equity, std::greater(), &ValuedMove::equity);
    if (static_cast<std::size_t>(place - moves.begin()) >= count) break;
    moves.insert(place, {Exchange{tiles_at(view.rack, whole_mask(view.rack) ^ kept)}, equity});
  }
  if (moves.size() > count) moves.resize(count);
  if (moves.empty()) moves.push_back({Pass{}, valuation.kept[whole_mask(view.rack)]});
  while (moves.back().equity < moves.front().equity - margin) moves.pop_back();
  return moves;
}

}  // namespace gridhall::scrabble
