#pragma once

#include "server/core/requests/call.hpp"

// The handlers of tournaments' commands.
namespace gridhall::commands {

// organising.cpp
void organise(Call& call);

// entering.cpp
void enter(Call& call);
void admit_entrant(Call& call);
void withdraw(Call& call);

// directing.cpp
void start(Call& call);
void finish(Call& call);
void cancel(Call& call);
void hold_rounds(Call& call);
void plan_rounds(Call& call);
void swap_entrants(Call& call);
void give_bye(Call& call);
void announce(Call& call);
void share_control(Call& call);

// refereeing.cpp
void pause(Call& call);
void resume(Call& call);
void add_time(Call& call);
void enter_score(Call& call);
void replay(Call& call);

// reading.cpp
void standings(Call& call);
void pairings(Call& call);
void tournament_log(Call& call);
void list_tournaments(Call& call);

}  // namespace gridhall::commands
