#pragma once

#include "server/core/requests/call.hpp"

// The handler of each command. Each checks all that could refuse before it changes anything.
namespace gridhall::commands {

// identity.cpp
void hello(Call& call);
void register_name(Call& call);
void new_token(Call& call);
/// Runs `then` if nobody else has registered the name.
void if_name_is_free(Call& call, const std::string& name, std::function<void()> then);

// create.cpp
void create(Call& call);

// rematch.cpp
/// Replies with the session that a player has already opened as the rematch of `source`, or else
/// has `open_one` go on.
void unless_rematch_is_open(Call& call, const SessionRecord& source,
                            std::function<void()> open_one);
void check_may_have_rematch(const Call& call, const Session& source);
void point_to_rematch(Call& call, const Session& session);

// seating.cpp
void join(Call& call, Session& session);
void watch(Call& call, Session& session);
void leave(Call& call, Session& session);
void resign(Call& call, Session& session);
/// Whether the seat is to move, and is believed about the time that it has taken.
bool reports_its_time(const Call& call, const Session& session, Seat seat);
/// What the mover is charged for the turn, if this request of the seat's ends it.
Duration time_taken(const Call& call, const Session& session, Seat seat);
/// Refuses a stranger to a private session who does not bring its code.
void check_may_see(Call& call, const Session& session);
/// Refuses if following one more session or tournament would pass a limit.
void check_may_watch(const Call& call, const std::string& id);
/// The seat of the call's player, or a refusal.
Seat own_seat(const Call& call, const Session& session);
/// The same, and refuses if the session has ended by now, or the seat is out of its game.
Seat seat_still_in(Call& call, Session& session);
/// Makes sure that the connection has a player, as the last step that may refuse, and returns
/// the `token` field for the reply if that player is new.
Json ensure_player(Call& call);
/// The rest of the reply to `create` and `join`, once the session is as it will be.
void welcome_to(Call& call, const Session& session, const Json& reply);

// seeking.cpp
void seek(Call& call);
void unseek(Call& call);

// ratings.cpp
void leaderboard(Call& call);
void player(Call& call);

// tournaments/tournament_access.cpp
/// The one that the call names, or else the connection's latest.
std::string tournament_id(const Call& call);

// play.cpp
void move(Call& call, Session& session);
void ask(Call& call, Session& session);
/// A turn number says nothing of its game, so a retry could land in the wrong one.
void check_turn_is_unambiguous(const Call& call);

// operator_changes.cpp
void end_session(Call& call);
void remove_player(Call& call);
void ban_player(Call& call);
void lift_bans(Call& call);
void reset_token(Call& call);
/// Has this node do its part when an operator of any node acts against a player.
void subscribe_to_sanctions(Rooms& rooms);

// operator_lists.cpp
void list_for_operator(Call& call);

// analysing.cpp
void analyse(Call& call, Session& session);
void cancel_analysis(Call& call);

// records.cpp
void state(Call& call, Session& session);
void list(Call& call);
void history(Call& call, Session& session);
void export_record(Call& call, Session& session);
/// Refuses to show the draws of an ended game while they may be dealt again.
void check_deal_is_over(const Session& session);
/// Reads up to `limit` of the call's session's events, after `since` and no later than `seq`.
/// Refuses if the first of them is no longer kept.
void read_events(Call& call, std::int64_t seq, std::int64_t since, int limit,
                 std::function<void(std::vector<EventRow>&)> then);
/// Reads a session's export, and hands `then` a job that assembles it. May restart the call.
void read_export(Call& call, const Session& session, const std::function<void(Job<Json>)>& then);

}  // namespace gridhall::commands
