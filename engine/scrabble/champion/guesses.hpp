#pragma once

#include "engine/budget.hpp"
#include "engine/random.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// One way in which the unseen tiles could lie.
struct Guess {
  /// In the order of the view's opponents.
  std::array<Rack, max_players - 1> racks;
  std::vector<Tile> bag;
};

/// Deals the unseen tiles at random, with a bias to racks that explain the last play:
/// someone who scored 12 and kept five tiles had no better use for them.
class Guesser {
 public:
  /// Spends the budget on finding leaves that its player may have kept.
  Guesser(const View& view, Random& random, Budget budget);

  Guess next();

 private:
  void infer_leaves(View view, const Play& last_play, Budget budget);

  Random& random_;
  std::vector<View::Opponent> opponents_;
  std::vector<Tile> unseen_;
  std::vector<Rack> likely_leaves_;
};

}  // namespace gridhall::scrabble
