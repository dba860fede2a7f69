#pragma once

#include "server/core/commands/commands.hpp"

namespace gridhall::commands {

// finding.cpp
void list_online(Call& call);
/// The guest that the call's `name` means, unless it is a registered one's.
std::optional<Roster::Entry> guest_named(const Call& call);
Refusal no_such_player(const Call& call);

// privacy.cpp
void hide(Call& call);
void unhide(Call& call);
void block(Call& call);
void unblock(Call& call);
void show_privacy(Call& call);

// inviting.cpp
void invite(Call& call);
void rematch(Call& call);

// answering.cpp
void list_invitations(Call& call);
void accept(Call& call, Session& session);
void decline(Call& call, Session& session);
void uninvite(Call& call, Session& session);

// calling_off.cpp
void call_off(Call& call, Session& session);
void play_on(Call& call, Session& session);

}  // namespace gridhall::commands
