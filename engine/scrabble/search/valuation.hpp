#pragma once

#include <functional>

#include "engine/scrabble/play.hpp"

namespace gridhall::scrabble {

/// Hundredths of a point. Whole numbers make the same choices on every machine.
using Equity = std::int64_t;
inline constexpr Equity one_point = 100;
/// Below any move's equity, with room to add to it.
inline constexpr Equity no_equity = -(Equity{1} << 60);

/// Some of a rack's tiles, as a bit for each place on it.
using RackMask = unsigned;
inline constexpr RackMask rack_masks = 1U << rack_size;

template <typename Value>
using ByRackMask = std::array<Value, rack_masks>;

inline RackMask whole_mask(const Rack& rack) { return (1U << rack.size()) - 1; }

inline Rack tiles_at(const Rack& rack, RackMask mask) {
  Rack tiles;
  for (; mask != 0; mask &= mask - 1) tiles.add(rack.begin()[std::countr_zero(mask)]);
  return tiles;
}

/// The places that are left when these tiles, which the rack must hold, are taken from it.
inline RackMask mask_without(const Rack& rack, Rack taken) {
  RackMask mask = 0;
  for (int place = 0; place < rack.size(); ++place) {
    if (!taken.remove(rack.begin()[place])) mask |= 1U << place;
  }
  return mask;
}

/// What a search adds to the score of each play from one rack. The default adds nothing.
struct Valuation {
  /// By the tiles kept. Masks that pick the same letters must have the same value.
  ByRackMask<Equity> kept{};
  /// Taken off, if it is set. The search's bounds hold only if it is never negative.
  std::function<Equity(const Play&)> penalty;

  Equity of(const Play& play, const Rack& rack) const {
    return play.score * one_point + kept[mask_without(rack, play.used())] -
           (penalty ? penalty(play) : 0);
  }
};

struct ValuedPlay {
  Play play;
  Equity equity = 0;

  bool operator==(const ValuedPlay&) const = default;
};

/// Higher equity first, then as for plays.
inline bool valued_before(const ValuedPlay& one, const ValuedPlay& other) {
  if (one.equity != other.equity) return one.equity > other.equity;
  return ranks_before(one.play, other.play);
}

}  // namespace gridhall::scrabble
