#include "server/core/core.hpp"

#include "server/core/alone.hpp"
#include "server/core/cluster/node.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/prometheus.hpp"
#include "server/core/recovery.hpp"
#include "server/core/serving/serve_connection.hpp"

namespace gridhall {

void exchange_assets(const Catalogue& catalogue, Store& store) {
  Assets current;
  for (const auto& game : catalogue.games()) {
    for (Asset& asset : game->assets())
      current[stored_asset_id(game->name(), asset.id)] = std::move(asset.bytes);
  }
  for (const auto& [stored_id, bytes] : store.keep_assets(current)) {
    const auto [game, id] = parts_of_asset_id(stored_id);
    catalogue.game_of(game).adopt({id, bytes});
  }
}

class Core::Workings {
 public:
  Workings(Settings settings, const Catalogue& catalogue, Host& host, const Seed& entropy, Bus* bus)
      : deployment(bus == nullptr
                       ? std::unique_ptr<Deployment>(std::make_unique<Alone>(rooms))
                       : std::make_unique<Node>(rooms, *bus, entropy.derive("gateway", 0).hex())),
        rooms(std::move(settings), catalogue, host, entropy, deployment->topology(), recovery) {
    commands::subscribe_to_sanctions(rooms);
  }

  const std::unique_ptr<Deployment> deployment;
  Recovery recovery{rooms, *deployment};
  Rooms rooms;
  Time next_sweep;
};

Core::Core(Settings settings, const Catalogue& catalogue, Store& store, Host& host,
           const Seed& entropy, Bus* bus)
    : workings_(std::make_unique<Workings>(std::move(settings), catalogue, host, entropy, bus)) {
  workings_->rooms.time.beat();
  workings_->recovery.start_from(store.live_sessions());
}

Core::~Core() = default;

void Core::opened(ConnectionId connection, std::string address) {
  Rooms& rooms = workings_->rooms;
  greet(rooms, rooms.connections.add(connection, std::move(address)));
}

void Core::received(ConnectionId connection, std::string_view bytes) {
  serve(workings_->rooms, workings_->rooms.connections.received(connection, bytes));
}

void Core::input_ended(ConnectionId connection) {
  serve(workings_->rooms, workings_->rooms.connections.input_ended(connection));
}

void Core::wrote(ConnectionId connection, std::size_t bytes) {
  serve(workings_->rooms, workings_->rooms.connections.wrote(connection, bytes));
}

void Core::closed(ConnectionId connection) {
  Rooms& rooms = workings_->rooms;
  const PlayerId player = rooms.connections[connection].player();
  rooms.analyses.end(rooms.connections[connection], true);
  rooms.drop_uploads(connection);
  rooms.connections.remove(rooms.connections[connection]);
  rooms.players.note_departure(player);
}

void Core::woke() {
  auto& [deployment, recovery, rooms, next_sweep] = *workings_;
  rooms.time.beat();
  if (rooms.time.now() >= next_sweep) {
    next_sweep = rooms.time.now() + std::chrono::seconds(1);
    rooms.connections.drop_stalled(rooms.long_replies.is_wanted() &&
                                   !rooms.connections.has_memory());
    for (Uploads* uploads : {&rooms.submissions, &rooms.reports})
      uploads->drop_stale(rooms.time.now());
  }
  rooms.scheduler.woke();
  rooms.grant_permits();
  deployment->tend();
  rooms.referee.ring_due_alarms();
  if (rooms.journal.writable()) {
    rooms.steward.tend();
    deployment->match_seeks();
  }
  rooms.upkeep.tend();
}

void Core::heard(std::string_view message) { workings_->deployment->hear(message); }

std::string_view Core::trouble() const {
  if (!workings_->rooms.journal.writable()) return "The store takes no writes.";
  return workings_->deployment->trouble();
}

std::string Core::metrics() const {
  Exposition out;
  add_metrics(out, workings_->rooms);
  workings_->deployment->add_metrics(out);
  return out.text;
}

void Core::stop() {
  Rooms& rooms = workings_->rooms;
  workings_->deployment->stop();
  for (auto& [id, connection] : rooms.connections) {
    rooms.analyses.end(connection, true);
    rooms.connections.send_event(
        connection, Json{{"event", "closing"}, {"message", "The server is stopping."}});
    rooms.connections.close_after_output(connection);
  }
}

}  // namespace gridhall
