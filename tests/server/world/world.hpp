#pragma once

#include <map>

#include "server/core/core.hpp"
#include "tests/server/world/faulty_store.hpp"
#include "tests/server/world/small_games.hpp"

namespace gridhall::world {

/// Both directions of one client's connection.
struct Pipe {
  ConnectionId id = 0;
  std::string to_server;
  bool sending_closed = false;
  /// Written by the server, and not yet taken by the client.
  std::string in_transit;
  /// Taken by the client, and its own to clear.
  std::string arrived;
  bool stalled = false;
  bool open = true;

  bool server_reads = false;
  bool server_closes = false;
  bool pump_due = false;
};

/// What takes time. A World asks how much, each time.
enum class Wait { network, disk, worker_queue, thinking };

/// Hosts the real core with no threads, sockets or clock: everything that happens is a step in one
/// queue, so a run repeats exactly.
class World final : private Host {
 public:
  explicit World(Settings settings = {}, std::uint64_t seed = 0);

  std::function<Duration(Wait)> delay = [](Wait /*what*/) { return Duration(0); };
  /// How many of the waiting bytes move in one step; at least one.
  std::function<std::size_t(std::size_t)> portion = [](std::size_t waiting) { return waiting; };

  FaultyStore store;
  /// What the core told the operator.
  std::vector<std::string> reports;
  /// The most output that was ever in transit to one client.
  std::size_t longest_queue = 0;

  std::shared_ptr<Pipe> connect(const std::string& address = "192.0.2.1");
  void send(Pipe& pipe, std::string_view bytes);
  void close_sending(Pipe& pipe);
  void set_stalled(Pipe& pipe, bool stalled);
  void hang_up(Pipe& pipe) { abort(pipe.id); }

  /// Runs every step that is due within this time.
  void pass(Duration time);
  /// Lets time go by with no step run, as when the process is stopped.
  void freeze(Duration time) { now_ += time; }
  /// As `kill -9` and a new start: only the store survives.
  void restart(Duration downtime = {}, const Catalogue& catalogue = small_games());
  void stop() { core_->stop(); }

  Time now() override { return now_; }

 private:
  void wake_in(Duration wait) override;
  void defer(std::function<void()> work) override { after({}, std::move(work)); }
  void read(ConnectionId id) override;
  void write(ConnectionId id, std::string_view bytes) override;
  void close(ConnectionId id) override;
  void abort(ConnectionId id) override;
  void use_store(std::function<void(Store&)> work, std::function<void()> done) override;
  void compute(Lane lane, std::function<void()> work, std::function<void(Duration)> done) override;
  void report(const std::string& message) override { reports.push_back(message); }

  void after(Duration wait, std::function<void()> step);
  void pump_soon(Pipe& pipe);
  void pump(Pipe& pipe);

  const Settings settings_;
  const Seed seed_;
  std::uint64_t starts_ = 0;
  Time now_ = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);
  std::map<ConnectionId, std::shared_ptr<Pipe>> pipes_;
  ConnectionId last_id_ = 0;
  std::uint64_t wakes_asked_ = 0;
  std::unique_ptr<Core> core_;
  /// Equal times keep their order. Declared last, since steps refer to the core.
  std::multimap<Time, std::function<void()>> steps_;
};

}  // namespace gridhall::world
