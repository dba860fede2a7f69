#pragma once

#include "server/core/call.hpp"

// Changes to a player, and to who a connection is.
namespace gridhall {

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
