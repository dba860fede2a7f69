#pragma once

#include "server/core/hall.hpp"

// Cuts a tournament's games short, on whichever node they are played.
namespace gridhall {

/// The sessions of the fixtures that have begun and are not settled.
std::vector<std::string> games_under_way(const Tournament& tournament);

/// Cancels every game under way.
void cancel_games(Hall& hall, const Tournament& tournament);
/// Forfeits the entrant's games under way.
void forfeit_games_of(Hall& hall, const Tournament& tournament, const Entrant& entrant);
/// Does either for a tournament of another node's.
void take_stop(Hall& hall, const Json& notice);
/// Those that were told to stop before they came to this node.
void stop_adopted_games(Hall& hall);

}  // namespace gridhall
