#pragma once

#include <functional>

#include "tests/server/simulation/dice.hpp"
#include "tests/server/simulation/ledger.hpp"

namespace gridhall::simulation {

/// Something that a director might do, sensible or not, in a tournament that may have these people.
Json any_act(const std::string& tournament, const std::vector<std::string>& names, Dice& dice);

/// Checks that an ended tournament's results are those of its games or else of its log, and that
/// its standings and any bracket follow from them. `ending_of` gives a session's `ended` fields.
void audit_standings(const Json& standings, const Json& pairings, const Json& log,
                     const std::function<Json(const std::string&)>& ending_of);

}  // namespace gridhall::simulation
