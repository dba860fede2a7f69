#pragma once

#include <optional>
#include <span>

#include "engine/scrabble/endgame/effort.hpp"
#include "engine/scrabble/endgame/line_play.hpp"

namespace gridhall::scrabble::endgame {

/// What one side could make of each subset of its tiles, if the board stayed as it is.
/// Tiles that are left over count twice against it, as they do when the other side goes out.
class Prospects {
 public:
  Prospects(const Hand& hand, Subset tiles, std::span<const LinePlay> plays);

  /// Whether some tile is in no play.
  bool is_stuck() const { return is_stuck_; }

  /// The best score for going out with what this play leaves, somewhere clear of it.
  std::optional<int> out_after(const LinePlay& first) const;
  /// The best total for going out in two turns.
  std::optional<int> out_in_two() const;

  /// Fills the tables behind the next two. Each turn taken is charged `turn_cost`.
  void plan(int turn_cost, Effort& effort);
  int in_one_turn(Subset tiles) const { return in_one_turn_[tiles]; }
  int in_many_turns(Subset tiles) const { return in_many_turns_[tiles]; }

 private:
  const Hand& hand_;
  Subset tiles_;
  bool is_stuck_ = false;
  /// For each subset, its best play, and its best one elsewhere on the board.
  std::array<const LinePlay*, subset_count> best_{};
  std::array<const LinePlay*, subset_count> elsewhere_{};
  /// The subsets that have a play.
  std::array<Subset, subset_count> playable_;
  int playable_count_ = 0;
  std::array<int, subset_count> in_one_turn_;
  std::array<int, subset_count> in_many_turns_;
};

}  // namespace gridhall::scrabble::endgame
