#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/table/session_view.hpp"

namespace gridhall::commands {
namespace {

void check_not_ended(const Session& session) {
  if (session.ended()) {
    throw Refusal(error::game_over, fmt::format("session {} has ended", session.record.id));
  }
}

void check_seat_is_free(const Call& call, const SessionRecord& record) {
  const Settings& limits = call.rooms.settings;
  const bool is_kept = record.invitation && !record.seat_kept_for(call.player());
  if (record.has_turns && (record.status != Status::waiting || is_kept)) {
    throw Refusal(error::session_full,
                  fmt::format("session {0} has no open seat; you can: watch {0}", record.id));
  }
  if (!record.has_turns &&
      std::ranges::count(record.seats, call.player(), &SeatRecord::player) == 0) {
    limits.grid_seats.check(std::ssize(record.seats) + 1);
  }
  const Sessions& sessions = call.rooms.sessions;
  if (!sessions.of(call.player()).sessions.contains(record.id))
    limits.player_sessions.check(sessions.count_of(call.player()) + 1);
}

/// Makes the session the connection's current one, and has its events sent there.
void follow(Call& call, const Session& session) {
  const SessionRecord& record = session.record;
  call.rooms.connections.edit(call.connection).current = record.id;
  call.rooms.connections.set_watching(
      call.connection, record.id,
      !record.seat_of(call.player()) && (!session.ended() || !session.news.empty()));
}

void begin_watching(Call& call, const Session& session, std::optional<std::int64_t> since) {
  Rooms& rooms = call.rooms;
  const SessionRecord& record = session.record;
  if (!session.ended() && !record.seat_of(call.player())) check_may_watch(call, record.id);
  if (since && *since < record.seq) {
    rooms.settings.watches.check(std::ssize(call.connection.presence.behind) + 1);
    rooms.connections.edit(call.connection).behind[record.id] = *since;
  }
  follow(call, session);
  call.reply(Members().add("state", state_of(session, call.player(), rooms.time.now())));
}

void give_up_seat(Call& call, Session& session, Seat seat) {
  session.leave(seat);
  if (session.record.has_turns && session.record.creator != call.player() &&
      !session.record.invitation)
    call.rooms.journal.batch().seats.push_back({call.player(), session.record.id, true});
  call.rooms.sessions.note_seat(session, call.player());
  call.reply(Json{{"left", true}});
}

bool is_under_way(const Session& session) { return session.record.to_move.has_value(); }

}  // namespace

void check_may_see(Call& call, const Session& session) {
  const SessionRecord& record = session.record;
  if (record.code.empty() || record.creator == call.player() || record.seat_of(call.player()) ||
      record.seat_kept_for(call.player()) ||
      call.connection.presence.watching.contains(record.id)) {
    return;
  }
  const auto code = optional_at<std::string>(call.fields(), "code");
  if (code && same_secret(ascii_lower(*code), record.code)) return;
  throw Refusal(error::forbidden,
                fmt::format("session {} is private, and {}", record.id,
                            code ? "that is not its code" : "needs its \"code\""));
}

void check_may_watch(const Call& call, const std::string& id) {
  const auto& watching = call.connection.presence.watching;
  // A proxy's limits are its own node's to check.
  if (watching.contains(id) || call.connection.is_proxy()) return;
  call.rooms.settings.watchers.check(std::ssize(call.rooms.connections.watching(id)) + 1);
  call.rooms.settings.watches.check(std::ssize(watching) + 1);
}

Seat own_seat(const Call& call, const Session& session) {
  if (const auto seat = session.record.seat_of(call.player())) return *seat;
  throw Refusal(error::not_seated,
                fmt::format("you have no seat in session {}", session.record.id));
}

Seat seat_still_in(Call& call, Session& session) {
  const Seat seat = own_seat(call, session);
  call.rooms.referee.enforce_deadline(session, call.arrived);
  check_not_ended(session);
  if (is_under_way(session) && session.game->standings()[seat].withdrawn)
    throw Refusal(error::game_over, "you are already out of this game");
  return seat;
}

Json ensure_player(Call& call) {
  if (call.player() != 0) {
    call.rooms.players.keep(call.connection);
    return Json::object();
  }
  call.rooms.players.become_new_guest(call.connection, "");
  return {{"token", call.connection.presence.token}};
}

void welcome_to(Call& call, const Session& session, const Json& reply) {
  const std::optional<Seat> seat = session.record.seat_of(call.player());
  call.rooms.journal.batch().seats.push_back({call.player(), session.record.id});
  if (seat && !session.news.empty()) call.rooms.ownership.seated(session, {call.player()}, false);
  follow(call, session);
  call.reply(Members(reply)
                 .add("seat", seat)
                 .add("state", state_of(session, call.player(), call.rooms.time.now())));
}

void join(Call& call, Session& session) {
  if (session.record.invitation) call.rooms.referee.enforce_deadline(session, call.arrived);
  check_not_ended(session);
  const std::optional<Seat> seat = session.record.seat_of(call.player());
  if (!seat) check_seat_is_free(call, session.record);
  if (call.fields().value("dry_run", false)) {
    return call.reply(Members()
                          .add("dry_run", true)
                          .add("seat", seat)
                          .add("state", state_of(session, call.player(), call.rooms.time.now())));
  }
  if (seat) return welcome_to(call, session, Json::object());
  const Json reply = ensure_player(call);
  const bool is_invited = session.record.invitation != nullptr;
  session.sit(call.connection.presence.player);
  call.rooms.sessions.note_seat(session, call.player());
  welcome_to(call, session, reply);
  if (is_invited) call.rooms.invitations.note_accepted(session.record, call.player());
}

void watch(Call& call, Session& session) {
  const auto since = optional_at<std::int64_t>(call.fields(), "since");
  if (!since || since == session.record.seq) return begin_watching(call, session, since);
  read_events(call, session.record.seq, *since, 1, [&call, since](std::vector<EventRow>& /*kept*/) {
    call.open(call.session_id, [&call, since](Session& now) { begin_watching(call, now, since); });
  });
}

void leave(Call& call, Session& session) {
  const SessionRecord& record = session.record;
  const Presence& presence = call.connection.presence;
  if (const auto seat = record.seat_of(call.player()); seat && !session.ended()) {
    if (!is_under_way(session)) return give_up_seat(call, session, *seat);
    if (!session.game->standings()[*seat].withdrawn) {
      throw Refusal(error::forbidden, "a game in turns cannot be left; resign gives it up");
    }
  } else if (!session.ended() && !presence.watching.contains(record.id)) {
    throw Refusal(error::not_seated, fmt::format("you are not in session {}", record.id));
  }
  call.rooms.connections.set_watching(call.connection, record.id, false);
  call.rooms.connections.edit(call.connection).behind.erase(record.id);
  call.reply(Json{{"left", true}});
}

bool reports_its_time(const Call& call, const Session& session, Seat seat) {
  return session.record.to_move == seat &&
         (session.record.is_self_timed_turn() || call.rooms.settings.all_self_timed);
}

Duration time_taken(const Call& call, const Session& session, Seat seat) {
  return reports_its_time(call, session, seat) ? Duration(call.envelope.used_ms.value_or(0))
                                               : session.time_used(call.arrived);
}

void resign(Call& call, Session& session) {
  const Seat seat = seat_still_in(call, session);
  if (!is_under_way(session)) return give_up_seat(call, session, seat);
  const std::string reason = call.fields().value("reason", "resigned");
  const Duration used = time_taken(call, session, seat);
  if ((reason == "timeout" || reason == "waiting") && reports_its_time(call, session, seat)) {
    session.time_out(reason, used);
  } else {
    session.withdraw(seat, reason, used);
  }
  call.reply();
}

}  // namespace gridhall::commands
