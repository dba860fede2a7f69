#pragma once

#include <functional>

#include "engine/random.hpp"
#include "engine/scrabble/tactician/tactics.hpp"

namespace gridhall::scrabble {

inline constexpr int usual_tactics_games = 8000;

/// Learns `tactician`'s model from self-play under these rules. The result does not depend on
/// `threads`. `on_game` gets the number of games finished, from one thread at a time.
Tactics train_tactics(Rules rules, std::int64_t games, const Seed& seed, int threads = 1,
                      const std::function<void(std::int64_t)>& on_game = {});

}  // namespace gridhall::scrabble
