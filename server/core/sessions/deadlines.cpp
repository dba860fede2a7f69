#include "server/core/sessions/referee.hpp"

namespace gridhall {
namespace {

constexpr Duration pause_after_failure{5'000};
constexpr Duration pause_in_doubt{100};
constexpr Duration pause_for_saving{100};
constexpr int alarms_at_once = 256;

}  // namespace

Referee::Deadline Referee::deadline_of(const Session& session) const {
  const SessionRecord& record = session.record;
  const Timing& timing = session.timing;
  const Settings& settings = runtime_.settings;
  if (!journal_.writable() || session.ended() || record.bot_to_move()) return {};
  if (!outages_.clocks_run()) return {};
  if (record.invitation)
    return {runtime_.time.now() + (record.invitation->expires - runtime_.host.now()), "expired"};
  if (record.status == Status::waiting) return {timing.changed + settings.waiting.value, "expired"};
  if (record.paused) return {timing.changed + settings.idle.value, "idle"};
  if (record.clock.runs()) {
    if (!timing.clock_started) return {};
    const Duration allowance = record.clock.allowance(record.to_move.value());
    if (!record.is_self_timed_turn()) return {*timing.clock_started + allowance, "timeout"};
    if (!timing.deserted) return {timing.changed + settings.idle.value, "idle"};
    return {*timing.deserted + settings.grace.value + allowance, "timeout"};
  }
  const Deadline idle{timing.changed + settings.idle.value, "idle"};
  if (!timing.deserted) return idle;
  const Deadline abandoned{*timing.deserted + settings.abandon.value, "abandoned"};
  return abandoned.at < idle.at ? abandoned : idle;
}

void Referee::enforce_deadline(Session& session, Time time) {
  const Deadline deadline = deadline_of(session);
  if (deadline.at > time || is_forfeit_in_doubt(session, time)) return;
  if (session.record.paused) {
    session.cancel();
  } else if (session.record.to_move) {
    session.time_out(deadline.reason, session.time_used(time));
  } else {
    session.close(deadline.reason);
  }
  publish(session);
}

bool Referee::is_forfeit_in_doubt(const Session& session, Time time) const {
  const Time calm_until = outages_.calm_until();
  if (time <= calm_until) return false;
  const Time deadline = deadline_of(session).at;
  return deadline <= time && deadline > calm_until;
}

void Referee::check_attendance(PlayerId player) {
  for (const std::string& id : sessions_.of(player).sessions) check_attendance(*sessions_.find(id));
}

/// Notes whether anyone whose move is awaited is connected.
void Referee::check_attendance(Session& session) {
  SessionRecord& record = session.record;
  if (!record.pool.empty()) {
    for (Seat seat = 0; seat < std::ssize(record.seats); ++seat) {
      const SeatRecord& holder = record.seats[seat];
      if (holder.liability == Liability::absent && players_.is_online(holder.player))
        hold_liable(session, seat);
    }
  }
  const auto present = [this](const SeatRecord& seat) {
    return seat.held() && players_.is_present(seat.player);
  };
  if (record.to_move ? present(record.seats[*record.to_move])
                     : std::ranges::any_of(record.seats, present)) {
    session.timing.deserted.reset();
  } else if (!session.timing.deserted) {
    session.timing.deserted = runtime_.time.now();
  }
  set_next_alarm(session);
}

void Referee::set_next_alarm(Session& session) {
  const Time time =
      std::min({deadline_of(session).at, sessions_.unload_time(session), session.timing.bot_retry});
  if (time != Time::max()) sessions_.set_alarm(session, time);
}

void Referee::ring_due_alarms() {
  const Time now = runtime_.time.now();
  for (int count = 0; count < alarms_at_once; ++count) {
    Session* session = sessions_.take_due(now);
    if (session == nullptr) break;
    ring(*session, now);
  }
  sessions_.wake_for_next_alarm();
}

void Referee::ring(Session& session, Time now) {
  if (is_forfeit_in_doubt(session, now)) return sessions_.set_alarm(session, now + pause_in_doubt);
  if (deadline_of(session).at <= now) return expire_after_waiting_moves(session.record.id);
  if (session.timing.bot_retry <= now) {
    session.timing.bot_retry = Timing::never;
    begin_turn(session, Duration(0));
  }
  if (sessions_.unload_time(session) <= now) {
    if (session.saved_seq != session.record.seq) {
      session.unloading = true;
      if (!session.unsaved) sessions_.note_change(session);
      journal_.schedule();
      return sessions_.set_alarm(session, now + pause_for_saving);
    }
    if (session.ended()) return sessions_.remove(session);
    session.game.reset();
  }
  set_next_alarm(session);
}

void Referee::expire_after_waiting_moves(const std::string& id) {
  const auto enforce = [this, id](Result<Session*>& loaded) {
    Session* session = sessions_.find(id);
    if (session == nullptr) return;
    try {
      Loader::check_loaded(loaded);
      const Time now = runtime_.time.now();
      const Time deadline = deadline_of(*session).at;
      if (deadline <= now && now < deadline + runtime_.settings.grace.value &&
          connections_.is_serving(session->record.mover(), deadline))
        return sessions_.set_alarm(*session, now + pause_in_doubt);
      enforce_deadline(*session, now);
      set_next_alarm(*session);
    } catch (const std::exception& error) {
      runtime_.host.report(fmt::format("cannot end session {}: {}", id, error.what()));
      sessions_.set_alarm(*session, runtime_.time.now() + pause_after_failure);
    }
  };
  // A round's wait lets a move that has come in time be read.
  journal_.read([](Store& /*store*/) { return true; },
                [this, id, enforce](Result<bool>& /*reached*/) {
                  const Session* session = sessions_.find(id);
                  if (session != nullptr && !session->ended()) loader_.open(id, enforce);
                });
}

}  // namespace gridhall
