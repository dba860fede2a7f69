#pragma once

#include "server/core/call.hpp"

// Who may use the server at all.
namespace gridhall {

/// Refuses a call that lacks the access key or the admin token, or that comes from a banned
/// address.
void check_admission(Call& call);

/// How operators see a player's id.
std::string account_of(PlayerId player);
/// The keys of `Bans`.
inline std::string player_subject(PlayerId player) { return "player:" + account_of(player); }
inline std::string address_subject(const std::string& address) { return "address:" + address; }

void check_not_banned(const Hall& hall, const std::string& subject);

}  // namespace gridhall
