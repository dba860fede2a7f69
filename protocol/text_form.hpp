#pragma once

#include "protocol/catalogue.hpp"

// Messages as text for people. Each is made from the JSON that the same viewer would get, so
// text can show nothing that JSON hides.
namespace gridhall {

std::string reply_text(std::string_view command, const Json& reply, const Catalogue& catalogue);
std::string event_text(const Json& event, const Catalogue& catalogue);

/// The board or grid, the players, and whose turn it is.
std::string state_text(const Json& state, const Catalogue& catalogue);

}  // namespace gridhall
