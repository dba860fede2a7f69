#pragma once

#include <string>

#include "engine/scrabble/tactician/lanes.hpp"
#include "engine/scrabble/tactician/out_race.hpp"

namespace gridhall::scrabble::tactician {

/// What the model knows of a move, in the order of `feature_names`. A typical one is about 1,024.
using Features = std::vector<std::int32_t>;

const std::vector<std::string>& feature_names();

/// Gives the features of the moves of one position.
class Describer {
 public:
  /// It refers to the view.
  explicit Describer(const View& view);
  Describer(const Describer&) = delete;

  /// Valid until the next call.
  const Features& describe(const ValuedMove& move);

 private:
  const View& view_;
  std::shared_ptr<const Leaves> leaves_;
  ByRackMask<Equity> plain_leaves_;
  Pool pool_;
  LaneMap lanes_;
  std::optional<OutRace> race_;
  /// With the move on them.
  Board board_;
  CrossChecks checks_;
  Features features_;
};

}  // namespace gridhall::scrabble::tactician
