#include "server/core/sessions.hpp"

namespace gridhall {

Session* Sessions::find(const std::string& id) {
  if (last_found_ != nullptr && last_found_->record.id == id) return last_found_;
  const auto found = sessions_.find(id);
  return last_found_ = found == sessions_.end() ? nullptr : &found->second;
}

Session& Sessions::add(SessionRecord record, const GameType& type, Time now) {
  const std::string id = record.id;
  Session& session = sessions_.try_emplace(id, Session(std::move(record), type)).first->second;
  session.timing = {.changed = now, .used = now};
  if (!session.ended()) count(session, +1);
  return session;
}

void Sessions::remove(const Session& session) {
  last_found_ = nullptr;
  sessions_.erase(sessions_.find(session.record.id));
}

void Sessions::release(const Session& session) {
  count(session, -1);
  if (session.timing.alarm) alarms_.erase({*session.timing.alarm, session.record.id});
  remove(session);
}

void Sessions::note_change(Session& session) {
  const Footprint before = std::exchange(session.record.footprint, session.game->footprint());
  footprint_.pieces += session.record.footprint.pieces - before.pieces;
  if (session.ended()) count(session, -1);
  if (!std::exchange(session.unsaved, true)) unsaved_.push_back(&session);
}

void Sessions::note_seat(const Session& session, PlayerId player) {
  involve(session, player, player == session.record.creator || session.record.seat_of(player));
}

const Sessions::Involvement& Sessions::of(PlayerId player) const {
  static const Involvement none;
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? none : found->second;
}

void Sessions::set_alarm(Session& session, Time time) {
  std::optional<Time>& alarm = session.timing.alarm;
  if (alarm && *alarm <= time) return;
  if (alarm) alarms_.erase({*alarm, session.record.id});
  alarm = time;
  alarms_.emplace(time, session.record.id);
}

std::optional<Time> Sessions::next_alarm() const {
  if (alarms_.empty()) return std::nullopt;
  return alarms_.begin()->first;
}

Session* Sessions::take_due(Time now) {
  if (alarms_.empty() || alarms_.begin()->first > now) return nullptr;
  Session* session = find(alarms_.extract(alarms_.begin()).value().second);
  session->timing.alarm.reset();
  return session;
}

void Sessions::count(const Session& session, int sign) {
  const SessionRecord& record = session.record;
  unfinished_ += sign;
  footprint_.cells += sign * record.footprint.cells;
  footprint_.pieces += sign * record.footprint.pieces;
  involve(session, record.creator, sign > 0);
  for (const SeatRecord& seat : record.seats) {
    if (seat.held()) involve(session, seat.player, sign > 0);
  }
}

void Sessions::involve(const Session& session, PlayerId player, bool involved) {
  const SessionRecord& record = session.record;
  Involvement& involvement = by_player_[player];
  const bool changed = involved ? involvement.sessions.insert(record.id).second
                                : involvement.sessions.erase(record.id) != 0;
  if (changed && player == record.creator) {
    const int sign = involved ? +1 : -1;
    involvement.bot_games += record.has_bots() ? sign : 0;
    involvement.cells_created += sign * record.footprint.cells;
  }
  if (involvement.sessions.empty()) by_player_.erase(player);
}

}  // namespace gridhall
