#pragma once

#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/tactician/tactics.hpp"

namespace gridhall::scrabble {

/// By stage: how many of `equity`'s best moves to consider, and how many points behind the best.
using Shortlists = std::array<std::pair<std::size_t, Equity>, stage_count>;

std::vector<ValuedMove> shortlisted_moves(const View& view, const Shortlists& shortlists);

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
