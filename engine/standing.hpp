#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace gridhall {

/// A place at a game, counted from 0 in turn order.
using Seat = int;

struct Standing {
  int score = 0;
  /// Resigned or forfeited: the seat keeps its score but cannot win.
  bool withdrawn = false;
};

/// The seats still in the game that have the highest score.
inline std::vector<Seat> winners(const std::vector<Standing>& standings) {
  std::optional<int> best;
  for (const Standing& standing : standings) {
    if (!standing.withdrawn) best = std::max(best.value_or(standing.score), standing.score);
  }
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < std::ssize(standings); ++seat) {
    if (!standings[seat].withdrawn && standings[seat].score == best) seats.push_back(seat);
  }
  return seats;
}

}  // namespace gridhall
