#include "engine/scrabble/endgame/prospects.hpp"

namespace gridhall::scrabble::endgame {
namespace {

/// A quick guess at whether making one play would spoil the other.
bool collide(const LinePlay& one, const LinePlay& other) {
  if (is_column(one.line) != is_column(other.line)) {
    return (one.reach & place_bit(place_across(other.line))) != 0 &&
           (other.reach & place_bit(place_across(one.line))) != 0;
  }
  if (one.line == other.line) return (one.placed & other.reach) != 0;
  return std::abs(one.line - other.line) == 1 && (one.placed & other.placed) != 0;
}

}  // namespace

Prospects::Prospects(const Hand& hand, Subset tiles, std::span<const LinePlay> plays)
    : hand_(hand), tiles_(tiles) {
  Subset played = 0;
  for (const LinePlay& play : plays) {
    const LinePlay*& best = best_[play.used];
    const LinePlay*& elsewhere = elsewhere_[play.used];
    if (best == nullptr) {
      best = &play;
      playable_[playable_count_++] = play.used;
      played |= play.used;
    } else if (play.score > best->score) {
      if (!collide(play, *best)) elsewhere = best;
      best = &play;
    } else if ((elsewhere == nullptr || play.score > elsewhere->score) && !collide(play, *best)) {
      elsewhere = &play;
    }
  }
  is_stuck_ = hand.kinds(played) != hand.kinds(tiles);
}

std::optional<int> Prospects::out_after(const LinePlay& first) const {
  const Subset leave = hand_.without(tiles_, first.used);
  for (const LinePlay* second : {best_[leave], elsewhere_[leave]}) {
    if (second != nullptr && !collide(first, *second)) return second->score;
  }
  return std::nullopt;
}

std::optional<int> Prospects::out_in_two() const {
  std::optional<int> total;
  for (int i = 0; i < playable_count_; ++i) {
    const LinePlay& first = *best_[playable_[i]];
    if (const std::optional<int> second = out_after(first)) {
      total = std::max(total.value_or(0), first.score + *second);
    }
  }
  return total;
}

void Prospects::plan(int turn_cost, Effort& effort) {
  // Counts upwards through the subsets, so that the smaller ones are ready first.
  Subset tiles = 0;
  do {
    if (hand_.without(tiles, 0) == tiles) {
      int one = -2 * hand_.points(tiles);
      int many = one;
      for (Subset part = tiles; part != 0; part = static_cast<Subset>((part - 1) & tiles)) {
        effort.add(Effort::subset_pair);
        if (best_[part] == nullptr) continue;
        const Subset rest = hand_.without(tiles, part);
        one = std::max(one, best_[part]->score - 2 * hand_.points(rest));
        many = std::max(many, best_[part]->score - turn_cost + in_many_turns_[rest]);
      }
      in_one_turn_[tiles] = one;
      in_many_turns_[tiles] = many;
    }
    tiles = static_cast<Subset>((tiles - tiles_) & tiles_);
  } while (tiles != 0);
}

}  // namespace gridhall::scrabble::endgame
