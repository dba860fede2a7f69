#pragma once

#include <vector>

#include "engine/scrabble/search/valuation.hpp"

namespace gridhall::scrabble {

inline constexpr Equity any_margin = -no_equity / 2;

struct Wanted {
  std::size_t count = 1;
  /// Plays of a lower equity are left out.
  Equity floor = no_equity;
  /// So are those that are further than this behind the best.
  Equity margin = any_margin;
};

/// The best plays offered so far.
class Shortlist {
 public:
  /// There must be room for at least one.
  explicit Shortlist(Wanted wanted)
      : room_(wanted.count), margin_(wanted.margin), threshold_(wanted.floor) {}

  /// No play under this can get in. One that equals it may, by winning the tie.
  Equity threshold() const { return threshold_; }

  void offer(const ValuedPlay& play) {
    if (play.equity < threshold_) return;
    if (heap_.size() == room_) {
      if (!valued_before(play, heap_.front())) return;
      std::ranges::pop_heap(heap_, valued_before);
      heap_.pop_back();
    }
    heap_.push_back(play);
    std::ranges::push_heap(heap_, valued_before);
    threshold_ = std::max(threshold_, play.equity - margin_);
    if (heap_.size() == room_) threshold_ = std::max(threshold_, heap_.front().equity);
  }

  std::vector<ValuedPlay> best_first() && {
    std::ranges::sort_heap(heap_, valued_before);
    while (!heap_.empty() && heap_.back().equity < threshold_) heap_.pop_back();
    return std::move(heap_);
  }

 private:
  std::size_t room_;
  Equity margin_;
  Equity threshold_;
  /// The worst is on top.
  std::vector<ValuedPlay> heap_;
};

}  // namespace gridhall::scrabble
