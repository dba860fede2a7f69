#include "server/core/deadlines.hpp"

#include "server/core/bot_turns.hpp"
#include "server/core/broadcast.hpp"

namespace gridhall {
namespace {

/// Long enough for a player to ask for the final state, the history and an export.
constexpr Duration ended_game_stays{10'000};
constexpr Duration pause_after_failure{5'000};
constexpr Duration pause_in_doubt{100};
constexpr int alarms_at_once = 256;

struct Deadline {
  Time at = Time::max();
  std::string_view reason;
};

bool clocks_are_stopped(const Hall& hall) {
  return hall.cluster && !hall.cluster->pulse.clocks_run;
}

Deadline deadline_of(const Hall& hall, const Session& session) {
  const SessionRecord& record = session.record;
  const Timing& timing = session.timing;
  const Settings& settings = hall.settings;
  if (!hall.journal.writable() || session.ended() || record.bot_to_move()) return {};
  if (clocks_are_stopped(hall)) return {};
  if (record.status == Status::waiting) return {timing.changed + settings.waiting.value, "expired"};
  if (record.clock.runs()) {
    if (!timing.clock_started) return {};
    return {*timing.clock_started + record.clock.allowance(record.to_move.value()), "timeout"};
  }
  const Deadline idle{timing.changed + settings.idle.value, "idle"};
  if (!timing.deserted) return idle;
  const Deadline abandoned{*timing.deserted + settings.abandon.value, "abandoned"};
  return abandoned.at < idle.at ? abandoned : idle;
}

Time unload_time(const Hall& hall, const Session& session) {
  if (!session.game) return Time::max();
  const Duration stay = hall.settings.unload.value;
  return session.timing.used + (session.ended() ? std::min(stay, ended_game_stays) : stay);
}

void expire_after_waiting_moves(Hall& hall, const std::string& id) {
  const auto enforce = [&hall, id](Result<Session*>& loaded) {
    if (hall.sessions.find(id) == nullptr) return;
    Session& session = *hall.sessions.find(id);
    try {
      loaded.get();
      enforce_deadline(hall, session, hall.time.now());
      set_next_alarm(hall, session);
    } catch (const std::exception& error) {
      hall.host.report(fmt::format("cannot end session {}: {}", id, error.what()));
      hall.sessions.set_alarm(session, hall.time.now() + pause_after_failure);
    }
  };
  // A move that came in time may be waiting for the store. An empty read queues behind it.
  hall.journal.read([](Store& /*store*/) { return true; },
                    [&hall, id, enforce](Result<bool>& /*reached*/) {
                      const Session* session = hall.sessions.find(id);
                      if (session != nullptr && !session->ended()) hall.loader.open(id, enforce);
                    });
}

void ring(Hall& hall, Session& session, Time now) {
  if (is_forfeit_in_doubt(hall, session, now))
    return hall.sessions.set_alarm(session, now + pause_in_doubt);
  if (deadline_of(hall, session).at <= now) {
    return expire_after_waiting_moves(hall, session.record.id);
  }
  if (session.timing.bot_retry.value_or(Time::max()) <= now) {
    session.timing.bot_retry.reset();
    begin_turn(hall, session, Duration(0));
  }
  if (unload_time(hall, session) <= now) {
    if (session.saved_seq != session.record.seq) {
      session.milestone_seq = session.record.seq;
      if (!session.unsaved) hall.sessions.note_change(session);
      hall.journal.schedule();
      return hall.sessions.set_alarm(session, now + Duration(100));
    }
    if (session.ended()) return hall.sessions.remove(session);
    session.game.reset();
  }
  set_next_alarm(hall, session);
}

}  // namespace

void check_attendance(Hall& hall, Session& session) {
  const SessionRecord& record = session.record;
  const auto connected = [&](const SeatRecord& seat) {
    return seat.held() &&
           (!hall.connections.of(seat.player).empty() || is_connected_elsewhere(hall, seat.player));
  };
  if (record.to_move ? connected(record.seats[*record.to_move])
                     : std::ranges::any_of(record.seats, connected)) {
    session.timing.deserted.reset();
  } else if (!session.timing.deserted) {
    session.timing.deserted = hall.time.now();
  }
  set_next_alarm(hall, session);
}

void check_attendance(Hall& hall, PlayerId player) {
  for (const std::string& id : hall.sessions.of(player).sessions) {
    check_attendance(hall, *hall.sessions.find(id));
  }
}

void restart_waits(Hall& hall, Session& session) {
  session.timing.changed = hall.time.now();
  session.timing.deserted.reset();
  check_attendance(hall, session);
}

void begin_turn(Hall& hall, Session& session, Duration grace) {
  if (session.record.bot_to_move()) return start_bot_turn(hall, session);
  if (!session.record.to_move || session.timing.clock_started) return;
  if (clocks_are_stopped(hall)) return;
  session.timing.clock_started = hall.time.now() + grace;
  set_next_alarm(hall, session);
}

void enforce_deadline(Hall& hall, Session& session, Time time) {
  const Deadline deadline = deadline_of(hall, session);
  if (deadline.at > time || is_forfeit_in_doubt(hall, session, time)) return;
  if (const std::optional<Seat> mover = session.record.to_move) {
    session.withdraw(*mover, deadline.reason, session.time_used(time));
  } else {
    session.close(deadline.reason);
  }
  publish(hall, session);
}

bool is_forfeit_in_doubt(const Hall& hall, const Session& session, Time time) {
  if (!hall.cluster) return false;
  const Time deadline = deadline_of(hall, session).at;
  return deadline <= time && deadline > hall.cluster->pulse.calm_until;
}

void set_next_alarm(Hall& hall, Session& session) {
  const Time time = std::min({deadline_of(hall, session).at, unload_time(hall, session),
                              session.timing.bot_retry.value_or(Time::max())});
  if (time == Time::max()) return;
  hall.sessions.set_alarm(session, time);
  hall.time.wake_by(time);
}

void ring_due_alarms(Hall& hall) {
  const Time now = hall.time.now();
  for (int count = 0; count < alarms_at_once; ++count) {
    Session* session = hall.sessions.take_due(now);
    if (session == nullptr) break;
    ring(hall, *session, now);
  }
  if (const std::optional<Time> next = hall.sessions.next_alarm()) hall.time.wake_by(*next);
}

}  // namespace gridhall
