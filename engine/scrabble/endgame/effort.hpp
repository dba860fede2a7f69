#pragma once

#include "engine/budget.hpp"

namespace gridhall::scrabble::endgame {

/// Charges a budget for steps that are far smaller than its unit.
class Effort {
 public:
  /// What each step takes in an optimised build, in nanoseconds.
  enum Cost : Work {
    set_up = 20'000,
    position = 600,
    tile_placed = 350,
    graph_step = 24,
    play_kept = 4,
    play_rated = 50,
    subset_pair = 4,
    entry_moved = 30,
  };

  /// `grace` is the work that `exhausted` allows beyond the budget, until `end_grace`.
  Effort(Budget budget, Work grace) : budget_(budget), grace_(grace) {}

  void add(Cost cost, std::size_t times = 1) { unpaid_ += cost * static_cast<Work>(times); }
  void end_grace() { grace_ = 0; }

  bool exhausted() {
    const Work work = unpaid_ / nanoseconds_per_unit;
    unpaid_ %= nanoseconds_per_unit;
    budget_.charge(work);
    grace_ -= work;
    return grace_ <= 0 && budget_.spent();
  }

  bool affords(Cost cost, std::size_t times) const {
    return cost * static_cast<Work>(times) / nanoseconds_per_unit < budget_.left();
  }

 private:
  static constexpr Work nanoseconds_per_unit = 1'000;

  Budget budget_;
  Work grace_;
  Work unpaid_ = 0;
};

}  // namespace gridhall::scrabble::endgame
