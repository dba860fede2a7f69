#pragma once

#include <array>

#include "protocol/game/game_type.hpp"
#include "server/cli/bench/fleet.hpp"

// The kinds of traffic that a load is made of.
namespace gridhall::bench {

struct GridWork {
  /// Of each side, hedge included.
  int size = 5;
  /// Fill all but two spots first, and place at random.
  bool full = false;
  /// With 0, it sets its grid up and then rests.
  int in_flight = 1;
};

/// Places two monsters beside a third, attacks with that one, and so on. Its session's id is put
/// into `session`, if that is given.
std::unique_ptr<Caller> grid_player(const GridWork& work, std::string* session = nullptr);

/// Checks that it gets every event of a session.
std::unique_ptr<Caller> watcher_of(const std::string& session);

/// Plays one game after another against `equity`, a move a second, starting after `delay`. It finds
/// its plays with `scrabble`, which must have the server's words.
std::unique_ptr<Caller> scrabble_player(const GameType& scrabble, std::string_view bot,
                                        Clock::duration delay);

/// Two callers who play Connect Four at random, one game after another, as fast as they are
/// answered.
std::array<std::unique_ptr<Caller>, 2> connect4_pair();

/// Makes one move in a game of Connect Four against `random`, and then rests.
std::unique_ptr<Caller> connect4_idler();

/// Creates the largest grid there is and resigns, 20 times a second.
std::unique_ptr<Caller> grid_maker();

/// Sets a key of its own on a Redis server, over and over, so that one generator loads both.
std::unique_ptr<Caller> redis_setter(int number, int in_flight);

}  // namespace gridhall::bench
