#pragma once

#include <array>

#include "protocol/json/json.hpp"
#include "tests/server/simulation/dice.hpp"

// Random requests, for games that are over in a few moves.
namespace gridhall::simulation {

inline constexpr std::array client_names{"ann", "bob", "cy"};

Json any_create(Dice& dice);
Json any_seek(Dice& dice);
Json any_organise(Dice& dice);
Json any_invite(Dice& dice);
Json any_privacy_request(Dice& dice);
/// About a tournament that exists.
Json any_request_about(const std::string& tournament, Dice& dice);
Json any_move(const Json& state, Dice& dice);

/// Of the stored record of a session that is no tournament's.
bool came_from_seek(const Json& record);

}  // namespace gridhall::simulation
