#pragma once

#include "server/core/call.hpp"

namespace gridhall {

/// A token's player as the store has it, read on the store's thread.
struct TokenLookup {
  std::string token;
  std::optional<PlayerRow> player;
  /// Who has registered that player's name, or 0.
  PlayerId name_owner = 0;
  std::vector<std::string> ended_sessions;
};

TokenLookup look_up_token(Store& store, const std::string& token);

/// Makes the call's connection that player, with its latest session current and its pending
/// prompts owed. Returns the fields of `hello`'s reply, or refuses a wrong token.
Json sign_in(Call& call, TokenLookup& lookup);

/// The unfinished tournaments in which the player is to play.
std::vector<std::string> tournaments_of(Hall& hall, PlayerId player);

/// Makes the call's connection a new guest, with a made-up name if `name` is empty.
void become_new_guest(Call& call, const std::string& name);

/// Makes the player's connections nobody's, and tells them.
void sign_out(Hall& hall, PlayerId player, std::string_view why, ConnectionId except = 0);

/// Stores a changed player, and shows the change on all its connections.
void save_player(Hall& hall, PlayerRow player);

/// Who has registered a name, given what the store said when last read.
PlayerId name_owner_now(const Hall& hall, const std::string& folded_name, PlayerId stored_owner);

void rename(PlayerRow& player, const std::string& name);
std::string guest_name(Hall& hall);

/// Changes who a connection is, and tells the games that wait for either player.
void switch_player(Hall& hall, Connection& connection, const PlayerRow& player,
                   const std::string& token);

}  // namespace gridhall
