#pragma once

#include <vector>

#include "engine/scrabble/search/valuation.hpp"

namespace gridhall::scrabble {

/// The best plays offered so far.
class Shortlist {
 public:
  /// There must be room for at least one.
  Shortlist(std::size_t room, Equity floor) : room_(room), threshold_(floor) {}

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
    if (heap_.size() == room_) threshold_ = heap_.front().equity;
  }

  std::vector<ValuedPlay> best_first() && {
    std::ranges::sort_heap(heap_, valued_before);
    return std::move(heap_);
  }

 private:
  std::size_t room_;
  Equity threshold_;
  /// The worst is on top.
  std::vector<ValuedPlay> heap_;
};

}  // namespace gridhall::scrabble
