#include "engine/scrabble/search/rack_subsets.hpp"

namespace gridhall::scrabble {

constexpr RackSubsets::Numbering::Numbering() {
  ByHalf<int> counts{};
  for (RackMask mask = 0; mask < rack_masks; ++mask) {
    const int size = std::popcount(mask);
    const int half = half_of(size);
    const SubsetSet subset = SubsetSet{1} << counts[half];
    masks[half][counts[half]++] = static_cast<std::uint8_t>(mask);
    of_size[size] |= subset;
    for (RackMask tiles = 0; tiles < rack_masks; ++tiles) {
      if ((tiles & mask) != 0) with_any[half][tiles] |= subset;
    }
  }
}

constinit const RackSubsets::Numbering RackSubsets::numbering;

RackSubsets::RackSubsets(const Rack& rack, const Rules& rules, const Valuation& valuation) {
  ByRackMask<AnagramKey> keys;
  ByRackMask<std::uint16_t> points;
  ByRackMask<std::uint8_t> blanks;
  keys[0] = points[0] = blanks[0] = 0;
  for (int place = 0; place < rack_size; ++place) {
    const Tile tile = rack.begin()[place];
    const int value = rules.tiles->value(tile);
    const RackMask bit = 1U << place;
    for (RackMask mask = 0; mask < bit; ++mask) {
      keys[bit + mask] = keys[mask] + tile_keys[tile];
      points[bit + mask] = static_cast<std::uint16_t>(points[mask] + value);
      blanks[bit + mask] = static_cast<std::uint8_t>(blanks[mask] + (tile == blank));
    }
  }
  for (int size = 1; size <= rack.size(); ++size) {
    const AnagramTable& table = rules.lexicon->anagram_index().of_length(size);
    const Equity bingo_bonus = size == rack_size ? rules.bingo_bonus * one_point : 0;
    SubsetGroup all;
    SubsetSet words = 0;
    for (SubsetSet rest = distinct_choices(rack, size); rest != 0; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const std::uint8_t mask = numbering.masks[half_of(size)][bit];
      const Subset subset{valuation.kept[whole_mask(rack) ^ mask] + bingo_bonus, keys[mask],
                          points[mask], mask, blanks[mask]};
      subsets_[half_of(size)][bit] = subset;
      all.add(subset, bit);
      words |= SubsetSet{table.filter(subset.blanks).may_hold(subset.key)} << bit;
    }
    groups_[size - 1][0] = all;
    rank(size);
    for (; words != 0; words &= words - 1) {
      const int bit = std::countr_zero(words);
      groups_[size - 1][1].add(of_size(size)[bit], bit);
    }
  }
  for (auto& by_step : within_) {
    for (int step = 1; step < steps; ++step) {
      for (const int half : {0, 1}) by_step[step][half] |= by_step[step - 1][half];
    }
  }
}

SubsetSet RackSubsets::distinct_choices(const Rack& rack, int size) {
  SubsetSet choices = numbering.of_size[size] & ~with_any(size, rack_masks - 1 - whole_mask(rack));
  for (int place = 1; place < rack.size(); ++place) {
    // A repeated tile is taken only with its twin.
    const SubsetSet lone = with_any(size, 1U << place) & ~with_any(size, 1U << (place - 1));
    choices &= ~(lone * (rack.begin()[place] == rack.begin()[place - 1]));
  }
  return choices;
}

void RackSubsets::rank(int size) {
  const SubsetGroup all = group(size, false);
  for (SubsetSet rest = all.members(); rest != 0; rest &= rest - 1) {
    const Subset subset = of_size(size)[std::countr_zero(rest)];
    for (int multiplier = 1; multiplier <= SubsetGroup::multipliers; ++multiplier) {
      const int step = step_of(all.bound(multiplier) - subset.worth(multiplier));
      within_[multiplier - 1][step][half_of(size)] |= rest & -rest;
    }
  }
}

}  // namespace gridhall::scrabble
