#pragma once

#include "server/core/contests/tournaments/tournament.hpp"

// What clients are shown of a tournament.
namespace gridhall {

/// How many rounds it will have, as far as that is known.
int rounds_of(const Tournament& tournament);

/// A line of `tournaments`.
Json summary_of(const Tournament& tournament);

/// The summary, with progress and `standings`. `online` is by entrant, and may be empty.
Json standings_of(const Tournament& tournament, const std::vector<bool>& online = {});

/// A line of `pairings`, and the body of a `result` event.
Json pairing_of(const Tournament& tournament, int number);

/// It must be awaiting something.
std::string_view awaited_command(const Tournament& tournament);

}  // namespace gridhall
