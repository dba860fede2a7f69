#pragma once

#include <span>
#include <string_view>

#include "engine/budget.hpp"
#include "engine/monsters/game.hpp"

namespace gridhall::monsters {

struct Bot {
  std::string_view name;
  /// Always a legal move.
  Action (*choose)(const View& view, Random& random, Budget budget);
  /// How long it thinks unless it is told. One that answers at once has 0, and ignores its budget.
  int usual_ms = 0;
};

/// Weakest first.
std::span<const Bot> all_bots();

/// By lower-case name; refuses an unknown one.
const Bot& find_bot(std::string_view name);

}  // namespace gridhall::monsters
