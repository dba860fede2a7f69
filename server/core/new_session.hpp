#pragma once

#include "server/core/hall.hpp"

// The steps that make a session, whether for `create`, a seek or a tournament.
namespace gridhall {

struct CheckedOptions {
  /// Refuses an option that is unknown or out of range.
  CheckedOptions(const GameType& type, Json options);

  Json game = Json::object();
  Json session = Json::object();
};

/// With no id or creator yet. Refuses a clock that does not suit the game.
SessionRecord record_for(const GameType& type, const Game& game, const CheckedOptions& options,
                         std::vector<SeatRecord> seats, const Seed& seed);

/// Refuses if the session would take the server, or its creator, past a limit.
void check_room_for(const Hall& hall, const SessionRecord& record, PlayerId creator);

/// For a new session or tournament. No other node gives out the same one.
std::int64_t next_serial(Hall& hall);

/// Gives the session its id and opens it. Its first news is left for the caller to publish.
Session& add_session(Hall& hall, SessionRecord record, std::unique_ptr<Game> game);

}  // namespace gridhall
