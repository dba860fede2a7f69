#pragma once

#include "server/core/commands/commands.hpp"
#include "server/core/commands/tournaments/tournament_commands.hpp"

// The steps that tournaments' commands share.
namespace gridhall::commands {

Refusal no_such_tournament(const std::string& id);
/// The one that the call is about, or a refusal.
const Tournament& unfinished_tournament(const Call& call);
/// The same, for one of its directors. `deed` is what the others cannot do.
const Tournament& directed_tournament(const Call& call, std::string_view deed);
void check_is_director(const Call& call, const Tournament& tournament, std::string_view deed);
/// The entrant that this field of the call names, or a refusal.
const Entrant& named_entrant(const Call& call, const Tournament& tournament, const char* field);
/// A bot that is entered again is called bot:NAME#2, and so on.
Entrant bot_entrant(const Rooms& rooms, const Tournament& tournament, std::string_view name);

/// The change itself comes after this, since its events must follow the reply.
void accept_change(Call& call, const Tournament& tournament, Json reply = Json::object());
/// Refuses if the log is full. What a tournament needs in order to end does not ask.
void check_log_has_room(const Call& call, const Tournament& tournament);
/// Does the deed in the caller's name, and replies with its entry in the log.
void carry_out(Call& call, const Tournament& tournament, const Steward::Deed& deed);

/// Reads a tournament from the store, or refuses. With `claim`, it is the call's to change. The
/// call must have a permit.
void read_stored_tournament(Call& call, const std::string& id, bool claim,
                            std::function<void(Tournament&)> then);

}  // namespace gridhall::commands
