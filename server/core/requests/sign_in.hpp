#pragma once

#include "server/core/requests/call.hpp"

// Signing in with a token, and finding what the player has under way.
namespace gridhall {

/// A token's player as the store has it, read on the store's thread.
struct TokenLookup {
  std::string token;
  std::optional<PlayerRow> player;
  /// Who has registered that player's name, or 0.
  PlayerId name_owner = 0;
  std::vector<std::string> ended_sessions;
  Directory::Listed listed;
  Privacy privacy;
};

std::function<TokenLookup(Store&)> token_lookup(const Rooms& rooms, std::string token);

/// Makes the call's connection that player, with its latest session current and its pending
/// prompts owed. Returns the fields of `hello`'s reply, or refuses a wrong token.
Json sign_in(Call& call, TokenLookup& lookup);

/// The unfinished sessions in which the player sits, whichever node has them.
std::vector<std::string> sessions_of(Rooms& rooms, PlayerId player, std::size_t enough = SIZE_MAX);
/// The unfinished tournaments in which the player is to play, here or among those `listed`.
std::vector<std::string> tournaments_of(const Rooms& rooms, PlayerId player,
                                        const Directory::Listed& listed);

}  // namespace gridhall
