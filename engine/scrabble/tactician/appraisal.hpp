#pragma once

#include "engine/scrabble/tactician/features.hpp"

namespace gridhall::scrabble {

/// What the rest of a game adds to the lead of the player to move over the next.
struct Prospect {
  Equity mean = 0;
  Equity deviation = 0;
};

/// From the size of the bag alone, in rough figures that the model corrects.
Prospect usual_prospect(int bag_size, int players = 2);

/// What the model makes of the position after a turn.
struct Appraisal {
  /// For the player of that turn, over each of the others, beyond the leaves and the usual mean.
  Equity edge = 0;
  /// Of the final lead of one player over another.
  Equity deviation = 0;
};

inline constexpr Work work_for_appraisal = 22;

/// Given the board and the bag after the turn. The view's rack is ignored.
Appraisal appraise(const View& view, const Leave& mover, const Leave& next);
/// The same, for a caller that has the turn's features already.
Appraisal appraise(const View& view, const tactician::Features& features);

}  // namespace gridhall::scrabble
