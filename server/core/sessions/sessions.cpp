#include "server/core/sessions/sessions.hpp"

namespace gridhall {
namespace {

/// Cells or pieces: enough for a few ordinary games.
constexpr std::int64_t small_footprint = 256;
constexpr std::int64_t large_footprint = 100'000;

/// Long enough for a player to ask for the final state, the history and an export.
constexpr Duration ended_game_stays{10'000};

/// Games can be created far faster than they are played. Among so many that nobody has moved in,
/// each soon leaves memory.
constexpr std::int64_t crowd_of_unplayed = 4'000;
constexpr Duration unplayed_game_stays{250};

/// A store that dies with the process needs a game's state only before the game leaves memory. It
/// gets it now and then all the same, so that no one save is large and old events are dropped.
bool game_can_wait(const Settings& settings, const Session& session) {
  constexpr std::int64_t most_moves_between_saves = 256;
  return !settings.durable && !session.unloading && !session.ended() &&
         session.record.seq < session.saved_seq + most_moves_between_saves;
}

SessionRow row_of(const Runtime& runtime, const Session& session, SavedGame saved) {
  const SessionRecord& record = session.record;
  const std::int64_t events_kept = runtime.settings.grid_history.value;
  return {.id = record.id,
          .serial = record.serial,
          .game = record.game,
          .status = record.status,
          .listed = record.code.empty(),
          .changed = runtime.host.now(),
          .asset = stored_asset_id(record.game, session.game->asset_id()),
          .record = write_record(record),
          .game_head = std::move(saved.head),
          .game_pages = std::move(saved.pages),
          .keep_events_from = record.has_turns ? 0 : record.seq - events_kept + 1};
}

}  // namespace

Session* Sessions::find(const std::string& id) {
  if (last_found_ != nullptr && last_found_->record.id == id) return last_found_;
  const auto found = sessions_.find(id);
  return last_found_ = found == sessions_.end() ? nullptr : &found->second;
}

void Sessions::check_room_for(const SessionRecord& record, PlayerId creator) const {
  const Settings& limits = runtime_.settings;
  const Involvement& own = of(creator);
  limits.player_sessions.check(count_of(creator) + 1);
  if (record.has_bots()) check_room_for_bot_work(creator);
  // Nothing else slows them, as nobody has to move in them.
  if (record.has_only_bots())
    limits.bot_only_games.check_shared(bot_only_ + 1, 1, [&] { return own.bot_games + 1; });
  limits.player_cells.check(own.cells_created + remote_.elsewhere(creator).cells +
                            record.footprint.cells);
  limits.sessions.check_shared(unfinished_ + 1, 1, [&] { return std::ssize(own.sessions) + 1; });
  if (const std::int64_t cells = record.footprint.cells; cells > 0)
    limits.cells.check_shared(footprint_.cells + cells, small_footprint,
                              [&] { return own.cells_created + cells; });
  if (record.footprint.pieces > 0) check_room_for_pieces(record.footprint.pieces, creator);
}

void Sessions::check_room_for_pieces(std::int64_t more, PlayerId creator) const {
  runtime_.settings.pieces.check_shared(footprint_.pieces + more, small_footprint, [&] {
    std::int64_t held = more;
    for (const std::string& id : of(creator).sessions) {
      const SessionRecord& record = sessions_.at(id).record;
      if (record.creator == creator) held += record.footprint.pieces;
    }
    return held;
  });
}

void Sessions::check_room_for_bot_work(PlayerId player) const {
  runtime_.settings.player_bot_games.check(held_by(player).bot_games + 1);
}

Session& Sessions::create(SessionRecord record, std::unique_ptr<Game> game) {
  record.serial = serials_.next();
  record.id = session_id(record.serial);
  Session& session = add(std::move(record));
  session.game = std::move(game);
  session.saved_seq = -1;
  session.has_new_milestone = true;
  session.open();
  return session;
}

Session& Sessions::add(SessionRecord record) {
  const std::string id = record.id;
  const GameType& type = runtime_.catalogue.game_of(record.game);
  Session& session = sessions_.try_emplace(id, Session(std::move(record), type)).first->second;
  const Time now = runtime_.time.now();
  session.timing = {.changed = now, .used = now, .alarm = session.timing.alarm};
  if (!session.ended()) count(session, +1);
  note_if_unplayed(session);
  return session;
}

void Sessions::remove(Session& session) {
  alarms_.erase(&session);
  unplayed_ -= session.unplayed ? 1 : 0;
  last_found_ = nullptr;
  sessions_.erase(sessions_.find(session.record.id));
}

void Sessions::release(Session& session) {
  count(session, -1);
  remove(session);
}

void Sessions::clear() {
  sessions_.clear();
  last_found_ = nullptr;
  by_player_.clear();
  by_invitee_.clear();
  unsaved_.clear();
  alarms_.clear();
  unfinished_ = bot_only_ = unplayed_ = 0;
  footprint_ = {};
}

void Sessions::note_change(Session& session) {
  const Footprint before = std::exchange(session.record.footprint, session.game->footprint());
  footprint_.pieces += session.record.footprint.pieces - before.pieces;
  if (const std::int64_t grown = session.record.footprint.cells - before.cells; grown != 0) {
    footprint_.cells += grown;
    const auto creator = by_player_.find(session.record.creator);
    if (creator != by_player_.end() && creator->second.sessions.contains(session.record.id))
      creator->second.cells_created += grown;
  }
  if (session.ended()) count(session, -1);
  note_if_unplayed(session);
  if (!std::exchange(session.unsaved, true)) unsaved_.push_back(&session);
}

void Sessions::note_seat(const Session& session, PlayerId player) {
  involve(session, player, player == session.record.creator || session.record.seat_of(player));
  set_invited(session, player, session.record.seat_kept_for(player).has_value());
}

const Sessions::Involvement& Sessions::of(PlayerId player) const {
  static const Involvement none;
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? none : found->second;
}

const std::set<std::string>& Sessions::inviting(PlayerId player) const {
  static const std::set<std::string> none;
  const auto found = by_invitee_.find(player);
  return found == by_invitee_.end() ? none : found->second;
}

std::int64_t Sessions::count_of(PlayerId player) const {
  return std::ssize(of(player).sessions) + remote_.elsewhere(player).sessions;
}

Holdings Sessions::held_by(PlayerId player) const {
  const Involvement& own = of(player);
  Holdings held{std::ssize(own.sessions), own.bot_games + analyses_.count_of(player),
                own.cells_created};
  held.add(remote_.elsewhere(player));
  return held;
}

void Sessions::seal(Batch& batch) {
  if (runtime_.settings.durable) batch.sessions.reserve(unsaved_.size());
  for (Session* session : unsaved_) {
    session->unsaved = false;
    const bool waits = game_can_wait(runtime_.settings, *session);
    if (!std::exchange(session->has_new_milestone, false) && waits) continue;
    batch.sessions.push_back(
        row_of(runtime_, *session, waits ? SavedGame() : session->game->save()));
    if (!waits) session->saved_seq = session->record.seq;
    session->unloading = false;
  }
  unsaved_.clear();
}

Time Sessions::unload_time(const Session& session) const {
  if (!session.game) return Time::max();
  const Duration stay = runtime_.settings.unload.value;
  if (!session.ended()) {
    const bool is_spare =
        session.unplayed && unplayed_ > crowd_of_unplayed && runtime_.settings.durable;
    return session.timing.used + (is_spare ? std::min(stay, unplayed_game_stays) : stay);
  }
  // It counts against no limit by now.
  const bool is_large = session.record.footprint.cells > large_footprint;
  return session.timing.used + std::min(stay, is_large ? ended_game_stays / 50 : ended_game_stays);
}

void Sessions::set_alarm(Session& session, Time time) {
  if (session.timing.alarm <= time) return;
  alarms_.erase(&session);
  session.timing.alarm = time;
  alarms_.insert(&session);
  runtime_.time.wake_by(time);
}

void Sessions::wake_for_next_alarm() {
  if (!alarms_.empty()) runtime_.time.wake_by((*alarms_.begin())->timing.alarm);
}

Session* Sessions::take_due(Time now) {
  if (alarms_.empty() || (*alarms_.begin())->timing.alarm > now) return nullptr;
  Session* session = alarms_.extract(alarms_.begin()).value();
  session->timing.alarm = Timing::never;
  return session;
}

void Sessions::count(const Session& session, int sign) {
  const SessionRecord& record = session.record;
  unfinished_ += sign;
  bot_only_ += record.has_only_bots() ? sign : 0;
  footprint_.cells += sign * record.footprint.cells;
  footprint_.pieces += sign * record.footprint.pieces;
  involve(session, record.creator, sign > 0);
  for (const SeatRecord& seat : record.seats) {
    if (seat.held()) involve(session, seat.player, sign > 0);
  }
  for (const PlayerId player : players_awaited_in(record)) set_invited(session, player, sign > 0);
}

void Sessions::note_if_unplayed(Session& session) {
  const bool unplayed = session.record.has_turns && session.record.turn <= 1 && !session.ended();
  if (std::exchange(session.unplayed, unplayed) != unplayed) unplayed_ += unplayed ? 1 : -1;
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

void Sessions::set_invited(const Session& session, PlayerId player, bool invited) {
  if (invited) return void(by_invitee_[player].insert(session.record.id));
  const auto found = by_invitee_.find(player);
  if (found == by_invitee_.end()) return;
  found->second.erase(session.record.id);
  if (found->second.empty()) by_invitee_.erase(found);
}

}  // namespace gridhall
