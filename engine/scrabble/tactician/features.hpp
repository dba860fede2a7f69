#pragma once

#include <string>

#include "engine/scrabble/tactician/aftermath.hpp"

namespace gridhall::scrabble::tactician {

/// An aftermath as the model sees it, in the order of `feature_names`. A typical one is about
/// 1,024, and all are 0 for a game that is over.
using Features = std::vector<std::int32_t>;

const std::vector<std::string>& feature_names();

Features features_of(const std::optional<Aftermath>& after);

}  // namespace gridhall::scrabble::tactician
