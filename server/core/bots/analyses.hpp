#pragma once

#include <map>
#include <stop_token>

#include "protocol/game/bot_choice.hpp"
#include "server/core/connections/connections.hpp"
#include "server/core/players/attendance.hpp"

namespace gridhall {

/// Each connection's `analyze`. It is searched a position at a time, so it takes its turn with the
/// bots, and it waits for a slow reader. None of it is stored.
class Analyses {
 public:
  struct Plan {
    PlayerId owner = 0;
    std::string session;
    std::vector<std::string> names;
    Pace pace;
    std::vector<Search<Json>> positions;
  };

  Analyses(Runtime& runtime, Connections& connections, Attendance& attendance)
      : runtime_(runtime), connections_(connections), attendance_(attendance) {}

  /// Returns its id. Nothing is sent before `go_on`.
  std::int64_t begin(const Connection& connection, Plan plan) {
    attendance_.note_change(plan.owner);
    running_[connection.id] = {std::move(plan), ++last_id_};
    return last_id_;
  }

  /// Starts on the connection's next position, if it has one and is ready for it.
  void go_on(Connection& connection) {
    const auto entry = running_.find(connection.id);
    if (entry == running_.end()) return;
    Running& analysis = entry->second;
    if (analysis.done == analysis.positions.size()) return end(connection, false);
    if (analysis.searching || !connections_.has_room(connection)) return;

    analysis.searching = true;
    Pace pace = analysis.pace;
    pace.stop = analysis.stop.get_token();
    pace.threads = runtime_.searches.thread_share();
    runtime_.searches.run(
        {"analyze", analysis.owner},
        [pace, search = std::move(analysis.positions[analysis.done])] { return pace.run(search); },
        [this, id = connection.id, stop = pace.stop](Result<Json>& found, Duration /*took*/) {
          if (!stop.stop_requested()) report(connections_[id], found);
        });
  }

  /// Tells the connection, if it has an analysis.
  void end(Connection& connection, bool cancelled) {
    const auto entry = running_.extract(connection.id);
    if (entry.empty()) return;
    entry.mapped().stop.request_stop();
    attendance_.note_change(entry.mapped().owner);
    Json event = entry.mapped().event("analyzed");
    event["cancelled"] = cancelled;
    connections_.send_event(connection, event);
  }

  bool has_one(const Connection& connection) const { return running_.contains(connection.id); }
  std::int64_t size() const { return std::ssize(running_); }

  std::int64_t count_of(PlayerId player) const {
    return std::ranges::count(running_, player,
                              [](const auto& entry) { return entry.second.owner; });
  }

 private:
  struct Running : Plan {
    std::int64_t id = 0;
    std::stop_source stop;
    std::size_t done = 0;
    bool searching = false;

    Json event(std::string_view name) const {
      return {{"event", name}, {"session", session}, {"analysis", id}};
    }
  };

  void report(Connection& connection, Result<Json>& found) {
    Running& analysis = running_.at(connection.id);
    Json event = analysis.event("analysis");
    event["done"] = ++analysis.done;
    event["positions"] = analysis.positions.size();
    try {
      event.update(found.get());
      event["player"] = analysis.names.at(event.at("seat"));
    } catch (const std::exception&) {
      // The cause could name a player's secrets, so it stays out of the log.
      runtime_.host.report(fmt::format("an analysis of session {} failed", analysis.session));
      return end(connection, true);
    }
    connections_.send_event(connection, event);
    analysis.searching = false;
    go_on(connection);
  }

  Runtime& runtime_;
  Connections& connections_;
  Attendance& attendance_;
  std::map<ConnectionId, Running> running_;
  std::int64_t last_id_ = 0;
};

}  // namespace gridhall
