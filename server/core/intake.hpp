#pragma once

#include "server/core/hall.hpp"

// Puts unfinished sessions and tournaments from the store into memory.
namespace gridhall {

/// Each throws if the record cannot be read.
Session& take_in_session(Hall& hall, const std::string& record);
void take_in_tournament(Hall& hall, const TournamentRow& row);

/// Runs one of those. A failure is only reported, so that a damaged record stops no other game.
void take_in_unless_damaged(Hall& hall, const std::function<void()>& take_in);

}  // namespace gridhall
