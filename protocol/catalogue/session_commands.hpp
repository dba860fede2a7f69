#pragma once

#include "protocol/catalogue/wording.hpp"

namespace gridhall {

inline constexpr int protocol_version = 1;

/// The commands that belong to no one game.
std::vector<Command> session_commands(Wording& words);

/// Whoever guesses a key whose reply holds a token becomes that player, so it needs this many
/// bytes.
inline constexpr std::size_t shortest_key_for_token = 16;

/// Other replies hold one only when their request makes a guest.
inline bool always_gives_token(std::string_view command) {
  return command == "hello" || command == "register" || command == "new_token";
}

/// The options that every game takes beside its own.
std::vector<Field> session_options();

/// `id`, `session`, `key` and `turn`, as far as this command takes them.
std::vector<Field> envelope_fields(const Command& command);

}  // namespace gridhall
