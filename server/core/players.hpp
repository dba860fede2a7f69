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

/// Makes the session the one that the player's requests mean when they name none.
void make_current(Hall& hall, PlayerId player, const std::string& session);

/// Makes the call's connection a new guest, with a made-up name if `name` is empty.
void become_new_guest(Call& call, const std::string& name);

/// Makes the player's connections nobody's, and tells them.
void sign_out(Hall& hall, const PlayerRow& player, std::string_view why, ConnectionId except = 0);
/// The same on this node alone.
void sign_out_here(Hall& hall, const PlayerRow& player, std::string_view why,
                   ConnectionId except = 0);

/// Stores a player as seen just now. A changed name or token needs one of the next two.
void save_player(Hall& hall, PlayerRow player);
void save_name(Hall& hall, const PlayerRow& player);
void save_token(Hall& hall, const PlayerRow& player);

/// Renames the guests here who have a name that someone has now registered. Those who are away
/// lose it when they sign in again.
void evict_guests_named(Hall& hall, const std::string& folded_name);

/// Who has registered a name, given what the store said when last read.
PlayerId name_owner_now(const Hall& hall, const std::string& folded_name, PlayerId stored_owner);

void rename(PlayerRow& player, const std::string& name);
std::string guest_name(Hall& hall);

/// Changes who a connection is, and tells the games that wait for either player.
void switch_player(Hall& hall, Connection& connection, const PlayerRow& player,
                   const std::string& token);

}  // namespace gridhall
