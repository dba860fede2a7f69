#pragma once

#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble {

/// One kind of playout. Its figures are for the difference between two good moves on one guess.
struct Trial {
  enum Kind { run, finish, solve };
  Kind kind = run;
  /// The deviation of one result, in points.
  int noise = 0;
  /// How many results are worth as much as what was expected before any.
  int prior_weight = 1;
  /// About what one costs, against the other kinds.
  int cost = 0;
};

/// How to search a position, which depends mostly on how near the end it is.
struct Plan {
  /// How many of `equity`'s moves to consider, and how far behind its best.
  std::size_t candidates = 0;
  Equity margin = 0;
  /// A quick playout, and maybe a dearer one that measures only what the quick one gets wrong.
  std::vector<Trial> trials;
  /// The quick one goes on while the bag is under this.
  int least_bag = rack_size;
  /// The percentage of `tactician`'s gain that comes after the quick one has stopped.
  int lasting_gain = 0;
  Work solver_work = 0;
};

Plan plan_for(const View& view, Work work);

}  // namespace gridhall::scrabble
