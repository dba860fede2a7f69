#pragma once

#include <functional>

#include "engine/random.hpp"
#include "engine/scrabble/tactician/tactics.hpp"

namespace gridhall::scrabble {

inline constexpr int usual_tactics_games = 8000;
/// With more, the sums of products might not fit in 64 bits.
inline constexpr int most_tactics_games = 100'000;

/// Learns `tactician`'s model from self-play under these rules: its judgement of moves from
/// `games`, and of positions from twelve times as many. The result does not depend on `threads`.
/// `on_progress` gets a count that rises to `games`, from one thread at a time.
Tactics train_tactics(Rules rules, std::int64_t games, const Seed& seed, int threads = 1,
                      const std::function<void(std::int64_t)>& on_progress = {});

}  // namespace gridhall::scrabble
