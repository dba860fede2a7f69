#pragma once

#include <span>

#include "engine/monsters/cells.hpp"
#include "engine/monsters/game.hpp"

namespace gridhall::monsters {

/// The spots that a search looks at: all those of a small grid, or else the `openings` and the
/// biggest fights. It keeps the cost of looking ahead from growing with the grid.
class Arena {
 public:
  Arena(const View& view, std::span<const Spot> openings);

  int size() const { return static_cast<int>(spots_.size()); }
  Spot spot(int cell) const { return spots_[cell]; }
  Cells beside(int cell) const { return beside_[cell]; }

  Cells all() const { return all_; }
  /// The cells whose neighbours are all in the arena. Only there is a move's effect known.
  Cells inner() const { return inner_; }
  Spot free_outside() const { return free_outside_; }

 private:
  void add_with_neighbours(Spot centre, Shape shape);
  void link(const View& view);

  std::vector<Spot> spots_;
  std::array<Cells, Cells::capacity> beside_;
  Cells all_;
  Cells inner_;
  Spot free_outside_ = 0;
};

}  // namespace gridhall::monsters
