#pragma once

#include "engine/scrabble/champion/race.hpp"
#include "engine/scrabble/endgame/solver.hpp"

namespace gridhall::scrabble {

/// With less to spend than this, `tactician`'s choice is as good as any.
inline constexpr Work least_champion_work = 3 * work_per_ms;

/// The move with the best chance of winning, by simulation and then by solving an endgame
/// of two. It ignores a play that could be challenged.
Move champion_move(const View& view, Random& random, Budget budget);

/// At least `count` of the best moves if there are so many, and `also`, best first. Not for an
/// open endgame.
std::vector<Contender> simulate(const View& view, std::size_t count,
                                const std::optional<ValuedMove>& also, Random& random,
                                Budget budget);

/// For an open endgame.
Endgame endgame_of(const View& view);

}  // namespace gridhall::scrabble
