#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/json/json_fwd.hpp"

// Invitations, privacy and calling off as text for people.
namespace gridhall {

/// Each of these two gives nothing for any other message.
std::optional<std::string> friend_reply_text(std::string_view command, const Json& reply);
std::optional<std::string> friend_event_text(const Json& event);

/// Its terms, and how to answer it.
std::string received_invitation_text(const Json& invitation);
/// Its terms, and who has yet to answer.
std::string sent_invitation_text(const Json& invitation);

}  // namespace gridhall
