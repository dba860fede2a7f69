#include "server/core/persistence.hpp"

#include "server/core/call.hpp"
#include "server/core/cluster/node.hpp"
#include "server/core/contests/director.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/intake.hpp"
#include "server/core/serve_connection.hpp"

namespace gridhall {
namespace {

constexpr Duration between_probes{500};
constexpr Duration between_heartbeats{400};
constexpr Duration most_between_prunes{60'000};

/// A store that dies with the process needs a game's state only before the game leaves memory. It
/// gets it now and then all the same, since that is when old events are dropped.
bool can_wait_to_be_saved(const Settings& settings, const Session& session) {
  constexpr std::int64_t most_moves_between_saves = 256;
  return !settings.durable && session.milestone_seq <= session.saved_seq &&
         session.record.seq < session.saved_seq + most_moves_between_saves;
}

SessionRow row_of(const Hall& hall, Session& session) {
  const SessionRecord& record = session.record;
  SavedGame saved = session.game->save();
  return {
      .id = record.id,
      .serial = record.serial,
      .game = record.game,
      .status = record.status,
      .listed = record.code.empty(),
      .changed = hall.host.now(),
      .asset = stored_asset_id(session.type, session.game->asset_id()),
      .record = write_record(record),
      .game_head = std::move(saved.head),
      .game_pages = std::move(saved.pages),
      .keep_events_from = record.has_turns ? 0 : record.seq - hall.settings.grid_history.value + 1};
}

}  // namespace

void Persistence::sealing(Batch& batch) {
  for (Session* session : hall_.sessions.take_unsaved()) {
    const SessionRecord& record = session->record;
    if (record.has_turns) sealed_.emplace_back(record.id, record.seq);
    if (can_wait_to_be_saved(hall_.settings, *session)) continue;
    batch.sessions.push_back(row_of(hall_, *session));
    session->saved_seq = record.seq;
  }
  for (const std::string& id : std::exchange(hall_.unsaved_tournaments, {})) {
    Tournament& tournament = hall_.tournaments.at(id);
    batch.tournaments.push_back(save_tournament(tournament, hall_.host.now()));
    if (tournament.status == Status::ended) hall_.tournaments.erase(id);
  }
  // By the host's time, so that a process which was paused answers nothing until it has committed.
  batch.heartbeat = heartbeat_is_due();
  if (batch.heartbeat) next_heartbeat_ = hall_.host.now() + between_heartbeats;
  if (hall_.cluster) seal_node(hall_, batch);
  hall_.connections.seal();
}

void Persistence::committed() {
  if (hall_.cluster) hall_.cluster->pending.committed();
  for (const auto& [id, seq] : std::exchange(sealed_, {})) {
    // A session that has changed again is in the next round too.
    Session* session = hall_.sessions.find(id);
    if (session != nullptr && session->record.seq == seq) begin_turn(hall_, *session, Duration(0));
  }
  for (Connection* connection : hall_.connections.release()) serve(hall_, *connection);
}

void Persistence::failed(const StoreError& error) {
  hall_.host.report(
      fmt::format("cannot write to the store, so moves are refused and clocks are "
                  "stopped: {}",
                  error.what()));
  sealed_.clear();
  if (hall_.cluster) void_node(hall_);
  hall_.sessions.clear();
  hall_.tournaments.clear();
  hall_.unsaved_tournaments.clear();
  hall_.loader.forget_all();
  hall_.bots.forget_all();
  hall_.searches.forget_all();
  hall_.questions.forget_all();
  hall_.connections.take_back(store_unavailable(), error.maybe_stored());
  if (hall_.cluster) abandon_errands(hall_);
  for (auto& [id, connection] : hall_.connections) {
    if (const std::shared_ptr<Call> call = connection.call) call->refuse(store_unavailable());
    connection.catching_up = false;
    end_analysis(hall_, connection, true);
  }
  next_probe_ = hall_.time.now() + between_probes;
  next_prune_ = next_probe_;
}

void Persistence::load(const LiveSessions& live) {
  try {
    for (const std::string& record : live.records) take_in_session(hall_, record);
    for (const TournamentRow& row : live.tournaments) take_in_tournament(hall_, row);
  } catch (const Json::exception&) {
    throw StoreError("the store is damaged: an unfinished session cannot be read");
  }
  finish_loading(live);
}

void Persistence::reloaded(const LiveSessions& live) {
  for (const std::string& record : live.records)
    take_in_unless_damaged(hall_, [&] { take_in_session(hall_, record); });
  for (const TournamentRow& row : live.tournaments)
    take_in_unless_damaged(hall_, [&] { take_in_tournament(hall_, row); });
  finish_loading(live);
}

void Persistence::finish_loading(const LiveSessions& live) {
  hall_.last_serial = std::max(hall_.last_serial, live.last_serial);
  hall_.bans = live.bans;
  leased_ = live.membership.fence != 0;
  if (hall_.cluster) reload_node(hall_, live.membership);
  for (auto& [id, connection] : hall_.connections) hall_.connections.revisit(connection);
}

void Persistence::restored() {
  hall_.host.report("the store takes writes again");
  resume_sessions();
}

void Persistence::resume_sessions() {
  for (auto& [id, session] : hall_.sessions) {
    restart_waits(hall_, session);
    begin_turn(hall_, session, hall_.settings.grace.value);
  }
  // The store may have been a cluster's until now.
  if (!hall_.cluster) collect_results(hall_, games_played_elsewhere(hall_));
}

void Persistence::tend() {
  const Time now = hall_.time.now();
  if (!hall_.journal.writable() && now >= next_probe_) {
    next_probe_ = now + between_probes;
    hall_.journal.probe();
  }
  if (now >= next_prune_) prune();
  if (heartbeat_is_due()) hall_.journal.schedule();
}

bool Persistence::heartbeat_is_due() const {
  return leased_ && hall_.journal.readable() && hall_.host.now() >= next_heartbeat_;
}

void Persistence::prune() {
  const Settings& settings = hall_.settings;
  const Time now = hall_.host.now();
  const Cutoffs cutoffs{now - settings.retention.value, now - 2 * settings.retention.value,
                        now - settings.key_window.value};
  next_prune_ = Time::max();
  hall_.journal.read([cutoffs](Store& store) { return store.prune(cutoffs); },
                     [this](Result<bool>& more_is_due) {
                       next_prune_ =
                           hall_.time.now() +
                           std::min(most_between_prunes, hall_.settings.retention.value / 4);
                       try {
                         if (more_is_due.get()) prune();
                       } catch (const std::exception& error) {
                         hall_.host.report(fmt::format("cannot prune the store: {}", error.what()));
                       }
                     });
}

}  // namespace gridhall
