#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>
#include "server/core/journal.hpp"

namespace gridhall {

/// What waits on the journal's rounds: effects that need a commit first, and ways to take back
/// what a failed one makes untrue.
class Pending {
 public:
  using Step = std::function<void()>;

  explicit Pending(Journal& journal) : journal_(journal) {}

  void after_commit(Step effect) {
    open_.effects.push_back(std::move(effect));
    journal_.schedule();
  }

  void if_failed(Step undo) {
    open_.undoings.push_back(std::move(undo));
    journal_.schedule();
  }

  void seal() { sealed_ = std::exchange(open_, {}); }

  void committed() {
    for (const Step& effect : std::exchange(sealed_, {}).effects) effect();
  }

  void failed() {
    for (const Round& round : {std::exchange(open_, {}), std::exchange(sealed_, {})}) {
      std::for_each(round.undoings.rbegin(), round.undoings.rend(),
                    [](const Step& undo) { undo(); });
    }
  }

 private:
  struct Round {
    std::vector<Step> effects;
    std::vector<Step> undoings;
  };

  Journal& journal_;
  Round open_;
  Round sealed_;
};

}  // namespace gridhall
