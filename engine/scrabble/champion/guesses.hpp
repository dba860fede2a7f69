#pragma once

#include "engine/budget.hpp"
#include "engine/random.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// One way in which the unseen tiles could lie.
struct Guess {
  /// In the order of the view's opponents.
  std::array<Rack, max_players - 1> racks;
  /// The mover draws from its back, and the others from its front.
  std::vector<Tile> bag;
};

/// Deals the unseen tiles at random, with a bias to racks that explain the last play. The deals are
/// stratified: over a run of them, each tile comes about equally often to each place that matters.
class Guesser {
 public:
  /// Spends the budget on finding leaves that the others may have kept.
  Guesser(const View& view, Random& random, Budget budget);

  Guess next();

 private:
  /// The numbers below `size`, each once in a random order, and then again.
  class Urn {
   public:
    explicit Urn(std::size_t size);
    std::size_t draw(Random& random);

   private:
    std::vector<std::uint16_t> numbers_;
    std::size_t left_ = 0;
  };

  Random& random_;
  std::vector<View::Opponent> opponents_;
  std::vector<Tile> unseen_;
  std::vector<Rack> usual_leaves_;
  /// The last player's.
  std::vector<Rack> leaves_;
  Urn leaf_urn_;
  /// One for each tile of the mover's draw, and then of the next player's rack.
  std::vector<Urn> tile_urns_;
};

}  // namespace gridhall::scrabble
