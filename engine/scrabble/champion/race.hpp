#pragma once

#include "engine/scrabble/champion/playout.hpp"

namespace gridhall::scrabble {

/// A move with what is expected to come of it.
struct Contender {
  ValuedMove move;
  Outcome outcome;

  std::int64_t worth() const { return outcome.worth(); }
};

/// Plays out every move on the same guesses, and drops each as soon as it is clearly behind, so
/// that the samples go to the close ones. `kept` is never dropped. Returns them all, best first.
std::vector<Contender> race(const View& view, const std::vector<ValuedMove>& moves,
                            const std::optional<Move>& kept, Guesser& guesser, Budget budget);

}  // namespace gridhall::scrabble
