#pragma once

#include "protocol/json/json.hpp"

// Tournaments' replies and events, for people. Each gives nothing for one that is not theirs.
namespace gridhall {

std::optional<std::string> tournament_reply_text(std::string_view command, const Json& reply);
std::optional<std::string> tournament_event_text(const Json& event);

}  // namespace gridhall
