#pragma once

#include "server/core/contests/tournaments/tournament.hpp"

namespace gridhall {

/// With only the fixtures and acts that are new since the last call, and of a long schedule only
/// `most` fixtures.
TournamentRow save_tournament(Tournament& tournament, Time now, std::size_t most);
Tournament read_tournament(const TournamentRow& row);

}  // namespace gridhall
