#include "engine/scrabble/search/rack_subsets.hpp"

namespace gridhall::scrabble {

RackSubsets::RackSubsets(const Rack& rack, const Rules& rules, const Valuation& valuation)
    : rack_tiles_(rack.size()) {
  struct Choice {
    Subset subset;
    int size;
  };
  ByRackMask<Choice> choices;
  choices[0] = {};
  int count = 1;
  int last_round = 0;
  for (int place = 0; place < rack.size(); ++place) {
    const Tile tile = rack.begin()[place];
    const auto value = static_cast<std::uint8_t>(rules.tiles->value(tile));
    const auto bit = static_cast<std::uint8_t>(1U << place);
    for (RackMask mask = 0; mask < bit; ++mask) {
      top_values_[mask + bit] = std::max(top_values_[mask], value);
    }
    // A repeated tile joins only the choices that took its twin, so that none is made twice.
    const int first = places_[tile] != 0 ? last_round : 0;
    last_round = count;
    for (int i = first; i < last_round; ++i) {
      auto& [subset, size] = choices[count++] = choices[i];
      ++size;
      subset.key += tile_keys[tile];
      subset.points += value;
      subset.mask |= bit;
      if (tile == blank) ++subset.blanks;
    }
    places_[tile] |= bit;
    if (tile != blank) letter_at_[place] = only(tile);
  }
  const AnagramIndex& index = rules.lexicon->anagram_index();
  for (auto& [subset, size] : std::span(choices).subspan(1, count - 1)) {
    subset.bonus = valuation.kept[whole_mask(rack) ^ subset.mask] +
                   (size == rack_size ? rules.bingo_bonus * one_point : 0);
    all_[size - 1].add(subset);
    if (may_spell(index.of_length(size), subset, 0)) words_[size - 1].add(subset);
  }
}

}  // namespace gridhall::scrabble
