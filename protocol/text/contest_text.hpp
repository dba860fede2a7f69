#pragma once

#include "protocol/catalogue/catalogue.hpp"

// Seeks and ratings as text for people. Each gives nothing for any other message.
namespace gridhall {

std::optional<std::string> contest_reply_text(std::string_view command, const Json& reply,
                                              const Catalogue& catalogue);
std::optional<std::string> contest_event_text(const Json& event);

/// Won, drawn and lost.
std::string tally_text(const Json& line);

}  // namespace gridhall
