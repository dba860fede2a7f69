#include "server/core/sessions/referee.hpp"

#include "server/core/sessions/broadcast.hpp"

namespace gridhall {

Referee::Referee(Runtime& runtime, Journal& journal, Connections& connections, Players& players,
                 Sessions& sessions, Loader& loader, Ownership& ownership, const Outages& outages)
    : runtime_(runtime),
      journal_(journal),
      connections_(connections),
      players_(players),
      sessions_(sessions),
      loader_(loader),
      ownership_(ownership),
      outages_(outages) {
  players.on_come_or_go([this](PlayerId player) { check_attendance(player); });
  players.on_rename([this](const PlayerRow& player) { rename_seats(player); });
}

void Referee::publish(Session& session, const Connection* cause) {
  if (session.news.empty()) {
    const bool is_new = session.has_new_milestone && !session.unsaved;
    if (!is_new) return;
    sessions_.note_change(session);
    journal_.schedule();
    return check_attendance(session);
  }
  const Progress before = progress_before_news(session);
  Broadcast broadcast(runtime_, connections_, session, journal_.batch());
  ownership_.published(session, before, cause);
  sessions_.note_change(session);
  session.timing.changed = runtime_.time.last_seen();
  check_attendance(session);
  broadcast.deliver(cause);
  if (!session.ended()) return;
  if (const auto fault = optional_at<std::string>(session.record.result, "fault")) {
    runtime_.host.report(fmt::format("session {} is cancelled, as the rules of {} failed: {}",
                                     session.record.id, session.record.game, *fault));
  }
  for (const auto& listener : end_listeners_) listener(session);
}

void Referee::excuse(PlayerId player) {
  for (const std::string& id : std::set(sessions_.of(player).sessions)) {
    SessionRecord& record = sessions_.find(id)->record;
    const std::optional<Seat> seat = record.seat_of(player);
    if (!seat || record.pool.empty()) continue;
    record.seats[*seat].liability = Liability::excused;
    save_soon(id);
  }
}

void Referee::hold_liable(Session& session, Seat seat) {
  const Liability before = std::exchange(session.record.seats[seat].liability, Liability::liable);
  if (before != Liability::liable && !session.unsaved) save_soon(session.record.id);
}

/// With no event, or renaming could make a game's record too long to export.
void Referee::rename_seats(const PlayerRow& player) {
  for (const std::string& id : sessions_.of(player.id).sessions) {
    Session& session = *sessions_.find(id);
    const std::optional<Seat> seat = session.record.seat_of(player.id);
    if (!seat) continue;
    SeatRecord& holder = session.record.seats[*seat];
    if (holder.registered || holder.is_named_as(player)) continue;
    holder.name = player.name;
    holder.registered = player.registered;
    if (!std::exchange(session.renaming, true)) save_soon(id);
  }
}

void Referee::save_soon(const std::string& id) {
  loader_.open_if_possible(id, [this](Session& session) {
    session.renaming = false;
    if (session.ended() || !journal_.writable()) return;
    sessions_.note_change(session);
    journal_.schedule();
  });
}

void Referee::expel(PlayerId player) {
  excuse(player);
  const auto unseat = [this, player](Session& session) {
    const std::optional<Seat> seat = session.record.seat_of(player);
    if (!seat || session.ended() || !journal_.writable()) return;
    if (!session.record.to_move) {
      session.leave(*seat);
      sessions_.note_seat(session, player);
    } else if (!session.game->standings()[*seat].withdrawn) {
      session.withdraw(*seat, "removed", session.time_used(runtime_.time.now()));
    }
    publish(session);
  };
  // A game that cannot be loaded, or that a crash spares, ends by its deadline.
  for (const std::string& id : std::set(sessions_.of(player).sessions))
    loader_.open_if_possible(id, unseat);
}

void Referee::forgive_wait(PlayerId player, Duration wait) {
  // A player may have caused the wait under other names.
  constexpr Duration most_if_rated{2'000};
  const Time now = runtime_.time.now();
  for (const std::string& id : sessions_.of(player).sessions) {
    Session& session = *sessions_.find(id);
    Timing& timing = session.timing;
    if (!timing.clock_started || session.record.mover() != player) continue;
    const Duration most = std::min(runtime_.settings.grace.value,
                                   session.record.pool.empty() ? Duration::max() : most_if_rated);
    const Duration given = std::min({wait, session.time_used(now), most - timing.forgiven});
    timing.forgiven += given;
    *timing.clock_started += given;
  }
}

void Referee::resume(Session& session, Duration grace) {
  restart_waits(session);
  begin_turn(session, grace);
}

void Referee::restart_clocks() {
  for (auto& [id, session] : sessions_) {
    session.timing.clock_started.reset();
    restart_waits(session);
    if (!session.record.bot_to_move()) begin_turn(session, runtime_.settings.grace.value);
  }
}

void Referee::seal() {
  bot_moves_in_batch_ = 0;
  runtime_.bots.resume();
  for (const Session* session : sessions_.unsaved()) {
    if (session->record.has_turns) sealed_.push_back({session->record.id, session->record.seq});
  }
}

void Referee::committed() {
  for (const Moment& stored : std::exchange(sealed_, {})) {
    // A session that has changed again is in the next round too.
    Session* session = sessions_.find(stored.session);
    if (session != nullptr && session->record.seq == stored.seq) begin_turn(*session, Duration(0));
  }
}

/// Lets a stored turn run: starts its clock after `grace`, or sets its bot thinking.
void Referee::begin_turn(Session& session, Duration grace) {
  if (session.record.bot_to_move()) return start_bot_turn(session);
  if (!session.record.to_move || session.record.paused) return;
  if (session.timing.clock_started || !outages_.clocks_run()) return;
  session.timing.clock_started = runtime_.time.now() + grace;
  set_next_alarm(session);
}

/// Counts the time for which a session may wait, idle or be deserted from now.
void Referee::restart_waits(Session& session) {
  session.timing.changed = runtime_.time.now();
  session.timing.deserted.reset();
  check_attendance(session);
}

}  // namespace gridhall
