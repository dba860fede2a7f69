#pragma once

#include <cstdint>

namespace gridhall::simulation {

/// What runs went through, to show that they tried something.
struct Totals {
  std::int64_t clusters = 0;
  std::int64_t sessions = 0;
  std::int64_t moves = 0;
  std::int64_t games_from_seeks = 0;
  std::int64_t games_from_invitations = 0;
  std::int64_t games_called_off = 0;
  std::int64_t rated_games = 0;
  std::int64_t tournaments_finished = 0;
  std::int64_t acts = 0;
  std::int64_t games_paused = 0;
  std::int64_t arenas = 0;
  std::int64_t arena_games = 0;
  /// Clocked turns that an outage fell in.
  std::int64_t turns_interrupted = 0;

  std::int64_t crashes = 0;
  std::int64_t pauses = 0;
  std::int64_t splits = 0;
  std::int64_t takeovers = 0;
  /// Those of them that gave a new node its share.
  std::int64_t handovers = 0;
  std::int64_t lost_messages = 0;
  std::int64_t failed_writes = 0;
  std::int64_t disconnects = 0;
  std::int64_t stalls = 0;

  /// Of all that the clients read. A change that alters no behaviour leaves it as it is.
  std::uint64_t digest = 0;
};

}  // namespace gridhall::simulation
