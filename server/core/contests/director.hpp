#pragma once

#include "server/core/hall.hpp"

// Runs tournaments. All that it does follows from what is stored, so after a restart it simply
// looks again.
namespace gridhall {

/// Starts the games that are due, and ends the tournaments that are over. Called on each wake.
void direct_tournaments(Hall& hall);

/// Counts a tournament's session that has just ended, in the batch that stores its end.
void count_result(Hall& hall, const Session& session);

/// The sessions of unsettled fixtures that are not being played here.
std::vector<std::string> games_played_elsewhere(Hall& hall);
/// Counts games that ended on other nodes.
void collect_results(Hall& hall, const std::vector<std::string>& ended_games);

/// Marks a tournament for saving, and has it looked at again.
void note_change(Hall& hall, Tournament& tournament);

/// Ends it. Games under way are stopped, and count for nothing.
void end_tournament(Hall& hall, Tournament& tournament, std::string_view reason);

/// Takes the entrant out of the games to come, and announces it. Before the start, it is erased.
void withdraw_entrant(Hall& hall, Tournament& tournament, Entrant& entrant);

bool is_online(const Hall& hall, const Entrant& entrant);

}  // namespace gridhall
