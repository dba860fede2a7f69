#pragma once

#include "server/core/requests/call.hpp"
#include "server/core/serving/deployment.hpp"
#include "server/core/serving/serve_connection.hpp"

namespace gridhall {

/// Keeps the rooms and the store in step: saves changes into each round, lets output and turns go
/// once it is stored, and on a failure starts again from the store, just as after a restart.
class Recovery final : public Journal::Listener {
 public:
  /// The rooms need not be constructed yet.
  Recovery(Rooms& rooms, Deployment& deployment) : rooms_(rooms), deployment_(deployment) {}

  void sealing(Batch& batch) override {
    rooms_.referee.seal();
    rooms_.sessions.seal(batch);
    rooms_.tournaments.seal(batch);
    rooms_.upkeep.seal(batch);
    rooms_.keys_in_progress.take_unheld();
    deployment_.seal(batch);
    rooms_.connections.seal();
    rooms_.scheduler.note_new_batch();
  }

  void committed() override {
    rooms_.referee.committed();
    for (Connection* connection : rooms_.connections.release()) serve(rooms_, *connection);
    rooms_.grant_permits();
  }

  void failing() override { deployment_.failing(); }

  void failed(const StoreError& error) override {
    rooms_.host.report(
        fmt::format("cannot write to the store, so moves are refused and clocks are stopped: {}",
                    error.what()));
    deployment_.failed();
    rooms_.upkeep.failed();
    rooms_.referee.failed();
    rooms_.sessions.clear();
    rooms_.tournaments.clear();
    rooms_.matchmaker.failed();
    rooms_.loader.forget_all();
    for (Workers* lane : {&rooms_.bots, &rooms_.searches, &rooms_.questions, &rooms_.bulk})
      lane->forget_all();

    rooms_.connections.take_back(store_unavailable(), error.maybe_stored());
    rooms_.players.failed();
    for (auto& [id, connection] : rooms_.connections) {
      if (const std::shared_ptr<OpenRequest> call = connection.call)
        call->refuse(store_unavailable());
      connection.catching_up = false;
      rooms_.analyses.end(connection, true);
    }
  }

  void reloaded(const LiveSessions& live) override {
    for (const std::string& record : live.records)
      rooms_.loader.unless_damaged([&] { rooms_.sessions.add(read_record(record)); });
    for (const TournamentRow& row : live.tournaments)
      rooms_.loader.unless_damaged([&] { rooms_.tournaments.take_in(row); });
    finish_loading(live);
    if (!live.membership.restored) return;
    rooms_.host.report(
        "the store has been restored or has lost commits, so all clients must connect again");
    for (auto& [id, connection] : rooms_.connections)
      rooms_.connections.close_after_output(connection);
  }

  void restored() override {
    rooms_.host.report("the store takes writes again");
    resume();
  }

  /// At start-up, when a damaged store is refused and can still be replaced by a backup.
  void start_from(const LiveSessions& live) {
    try {
      for (const std::string& record : live.records) rooms_.sessions.add(read_record(record));
      for (const TournamentRow& row : live.tournaments) rooms_.tournaments.take_in(row);
    } catch (const Json::exception&) {
      throw StoreError("the store is damaged: an unfinished session cannot be read");
    }
    finish_loading(live);
    if (live.last_serial == 0) rooms_.serials.skip_past(rooms_.secrets.first_serial());
    resume();
  }

 private:
  void finish_loading(const LiveSessions& live) {
    rooms_.serials.skip_past(live.last_serial);
    rooms_.gate.reload(live.bans);
    rooms_.upkeep.reload(live);
    deployment_.reloaded(live.membership);
    for (auto& [id, connection] : rooms_.connections) rooms_.connections.revisit(connection);
  }

  void resume() {
    for (auto& [id, session] : rooms_.sessions)
      rooms_.referee.resume(session, rooms_.settings.grace.value);
    deployment_.resumed();
  }

  Rooms& rooms_;
  Deployment& deployment_;
};

}  // namespace gridhall
