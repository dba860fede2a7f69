#pragma once

#include "server/core/hall.hpp"

// Every unfinished session has a deadline, unless a built-in bot is to move.
namespace gridhall {

/// Notes whether anyone whose move is awaited is connected, and sets the next alarm.
void check_attendance(Hall& hall, Session& session);
/// After a player's first connection arrives, or their last one goes.
void check_attendance(Hall& hall, PlayerId player);
/// Counts the time for which a session may wait, idle or be deserted from now.
void restart_waits(Hall& hall, Session& session);

/// Lets a stored turn run: starts its clock after `grace`, or sets its bot thinking.
void begin_turn(Hall& hall, Session& session, Duration grace);

/// Ends the session or forfeits its mover, if the deadline had passed at `time`.
void enforce_deadline(Hall& hall, Session& session, Time time);

/// Whether the mover's clock had run out at `time`, but a fault on some node may yet excuse it.
bool is_forfeit_in_doubt(const Hall& hall, const Session& session, Time time);

/// For its deadline or for leaving memory, whichever is first.
void set_next_alarm(Hall& hall, Session& session);
void ring_due_alarms(Hall& hall);

}  // namespace gridhall
