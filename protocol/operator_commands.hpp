#pragma once

#include <optional>

#include "protocol/command.hpp"
#include "protocol/shape.hpp"

// What only the holder of the server's admin token may do.
namespace gridhall {

inline bool is_for_operators(std::string_view command) { return command.starts_with("admin_"); }

std::vector<Command> operator_commands();
std::vector<MessageShape> operator_shapes();

/// For people, or nothing if it is no operator's command.
std::optional<std::string> operator_reply_text(std::string_view command, const Json& reply);

}  // namespace gridhall
