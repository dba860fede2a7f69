#pragma once

#include "server/core/call.hpp"

// Signing in with a token, and finding what the player has under way.
namespace gridhall {

/// A token's player as the store has it, read on the store's thread.
struct TokenLookup {
  std::string token;
  std::optional<PlayerRow> player;
  /// Who has registered that player's name, or 0.
  PlayerId name_owner = 0;
  std::vector<std::string> ended_sessions;
  /// In a cluster, the player's unfinished sessions and tournaments on any node.
  std::vector<SessionRecord> sessions;
  std::vector<std::string> tournaments;
};

std::function<TokenLookup(Store&)> token_lookup(const Hall& hall, std::string token);

/// Makes the call's connection that player, with its latest session current and its pending
/// prompts owed. Returns the fields of `hello`'s reply, or refuses a wrong token.
Json sign_in(Call& call, TokenLookup& lookup);

/// The unfinished sessions in which the player sits, whichever node has them.
std::vector<std::string> sessions_of(Hall& hall, PlayerId player);
/// The unfinished tournaments in which the player is to play, given those that a shared store
/// lists.
std::vector<std::string> tournaments_of(Hall& hall, PlayerId player,
                                        const std::vector<std::string>& stored);
std::vector<std::string> stored_tournaments_of(Store& store, PlayerId player);

}  // namespace gridhall
