#pragma once

#include "engine/scrabble/champion/win_model.hpp"

namespace gridhall::scrabble {

/// What comes of a move, for its player.
struct Outcome {
  Chance chance = 0;
  /// At the end of the game, over the mean of the others.
  Equity lead = 0;

  /// A point counts as a hundredth of a percent, so points decide once a game is won or lost.
  std::int64_t worth() const { return chance + lead; }

  Outcome operator+(Outcome other) const { return {chance + other.chance, lead + other.lead}; }
  Outcome operator-(Outcome other) const { return {chance - other.chance, lead - other.lead}; }
  Outcome operator*(std::int64_t times) const { return {chance * times, lead * times}; }
  Outcome operator/(std::int64_t parts) const { return {chance / parts, lead / parts}; }
  Outcome& operator+=(Outcome other) { return *this = *this + other; }
};

}  // namespace gridhall::scrabble
