#pragma once

#include <string_view>

#include "engine/monsters/game.hpp"

namespace gridhall::monsters {

struct Bot {
  std::string_view name;
  /// Always a legal move.
  Action (*choose)(const View& view, Random& random);
};

/// Any legal move, each as likely as another.
Action choose_at_random(const View& view, Random& random);

/// The attack that kills most of the others' monsters (then fewest of its own, then the lowest
/// spot), else a random spot beside none of theirs, else any spot, else a pass.
Action choose_greedily(const View& view, Random& random);

inline constexpr std::array<Bot, 2> bots{
    {{"greedy", choose_greedily}, {"random", choose_at_random}}};

/// By lower-case name; throws a Refusal that lists the bots.
const Bot& find_bot(std::string_view name);

}  // namespace gridhall::monsters
