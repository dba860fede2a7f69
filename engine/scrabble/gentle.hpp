#pragma once

#include "engine/random.hpp"
#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// How a bot for people plays: with words that they know, for a modest score.
struct Manner {
  /// The largest SCOWL size that it knows. See `common_words`.
  int vocabulary = 0;
  /// For other languages, which have no such list, it knows the words up to this length.
  int longest_foreign_word = 0;
  /// Each turn it aims at a score between these.
  int least_score = 0;
  int most_score = 0;
};

inline constexpr Manner easy_manner{20, 5, 9, 22};
inline constexpr Manner medium_manner{35, 7, 14, 36};

/// The play nearest to this turn's aim among those that form only words that it knows.
std::optional<Play> gentle_play(const View& view, const Manner& manner, Random& random);

}  // namespace gridhall::scrabble
