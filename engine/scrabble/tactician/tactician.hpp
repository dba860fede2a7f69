#pragma once

#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble {

/// The few moves that are near enough to `equity`'s best for the model to prefer them.
/// `breadth` multiplies both their number and how far behind they may be.
std::vector<ValuedMove> tactical_candidates(const View& view, int breadth = 1);

/// What the model says of a move. Only the differences between one position's moves have a meaning.
struct Forecast {
  /// What it is worth beyond its equity.
  Equity gain = 0;
  /// What it adds to the variance of the final lead, in points squared.
  std::int64_t risk = 0;
};

std::vector<Forecast> forecasts(const View& view, std::span<const ValuedMove> moves);

/// The candidate with the best equity, gain and risk together. It ignores a play that could be
/// challenged.
Move tactician_move(const View& view);

}  // namespace gridhall::scrabble
