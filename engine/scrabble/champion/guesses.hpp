#pragma once

#include "engine/budget.hpp"
#include "engine/random.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// One way in which the unseen tiles of a game for two could lie.
struct Guess {
  Rack other_rack;
  std::vector<Tile> bag;
};

/// Deals the unseen tiles at random, with a bias to racks that explain the opponent's last play:
/// someone who scored 12 and kept five tiles had no better use for them.
class Guesser {
 public:
  /// Spends the budget on finding leaves that the opponent may have kept.
  Guesser(const View& view, Random& random, Budget budget);

  Guess next();

 private:
  void infer_leaves(View view, const Play& last_play, Budget budget);

  Random& random_;
  int other_tiles_;
  std::vector<Tile> unseen_;
  std::vector<Rack> likely_leaves_;
};

}  // namespace gridhall::scrabble
