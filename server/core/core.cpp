#include "server/core/core.hpp"

#include "server/core/cluster/handover.hpp"
#include "server/core/cluster/messages.hpp"
#include "server/core/cluster/node.hpp"
#include "server/core/contests/director.hpp"
#include "server/core/contests/matchmaker.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/persistence.hpp"
#include "server/core/prometheus.hpp"
#include "server/core/serve_connection.hpp"

namespace gridhall {

void exchange_assets(const Catalogue& catalogue, Store& store) {
  Assets current;
  for (const auto& game : catalogue.games()) {
    for (Asset& asset : game->assets())
      current[stored_asset_id(*game, asset.id)] = std::move(asset.bytes);
  }
  for (auto& [id, bytes] : store.keep_assets(current)) {
    for (const auto& game : catalogue.games()) {
      const std::string prefix = stored_asset_id(*game, "");
      if (id.starts_with(prefix)) game->adopt({id.substr(prefix.size()), bytes});
    }
  }
}

class Core::Workings {
 public:
  Workings(Settings settings, const Catalogue& catalogue, Host& host, const Seed& entropy)
      : hall(std::move(settings), catalogue, host, persistence, entropy) {}

  Persistence persistence{hall};
  Hall hall;
  Time next_sweep;
};

Core::Core(Settings settings, const Catalogue& catalogue, Store& store, Host& host,
           const Seed& entropy, Bus* bus)
    : workings_(std::make_unique<Workings>(std::move(settings), catalogue, host, entropy)) {
  auto& [persistence, hall, next_sweep] = *workings_;
  if (bus != nullptr)
    hall.cluster = std::make_unique<Cluster>(*bus, hall.journal, hall.secrets.token());
  persistence.load(store.live_sessions());
  if (hall.last_serial == 0) hall.last_serial = hall.secrets.first_serial();
  persistence.resume_sessions();
  hall.time.beat();
}

Core::~Core() = default;

void Core::opened(ConnectionId connection, std::string address) {
  Hall& hall = workings_->hall;
  greet(hall, hall.connections.add(connection, std::move(address)));
}

void Core::received(ConnectionId connection, std::string_view bytes) {
  Hall& hall = workings_->hall;
  Connection& sender = hall.connections[connection];
  sender.reading = false;
  sender.input_arrived = hall.time.now();
  sender.input.append(bytes);
  serve(hall, sender);
}

void Core::input_ended(ConnectionId connection) {
  Connection::Phase& phase = workings_->hall.connections[connection].phase;
  phase = std::max(phase, Connection::Phase::input_ended);
  // The last line needs no newline of its own.
  received(connection, "\n");
}

void Core::wrote(ConnectionId connection, std::size_t bytes) {
  Hall& hall = workings_->hall;
  Connection& reader = hall.connections[connection];
  reader.unsent -= static_cast<std::int64_t>(bytes);
  reader.last_progress = hall.time.now();
  serve(hall, reader);
}

void Core::closed(ConnectionId connection) {
  Hall& hall = workings_->hall;
  const PlayerId player = hall.connections[connection].player();
  end_analysis(hall, hall.connections[connection], true);
  hall.connections.remove(hall.connections[connection]);
  note_attendance(hall, player);
  if (hall.connections.of(player).empty()) check_attendance(hall, player);
}

void Core::woke() {
  auto& [persistence, hall, next_sweep] = *workings_;
  hall.time.beat();
  if (hall.time.now() >= next_sweep) {
    next_sweep = hall.time.now() + std::chrono::seconds(1);
    drop_stalled(hall);
    if (hall.cluster) forget_idle_stand_ins(hall);
  }
  if (hall.cluster) tend_node(hall);
  ring_due_alarms(hall);
  direct_tournaments(hall);
  match_seeks(hall);
  persistence.tend();
}

void Core::heard(std::string_view message) { hear(workings_->hall, message); }

std::string_view Core::trouble() const {
  const Hall& hall = workings_->hall;
  if (!hall.journal.writable()) return "The store takes no writes.";
  if (!hall.cluster) return "";
  if (!hall.cluster->bus.connected()) return "The bus cannot be reached.";
  return hall.cluster->pulse.beats.split ? "Another node is not heard on the bus." : "";
}

std::string Core::metrics() const { return prometheus_text(workings_->hall); }

void Core::stop() {
  Hall& hall = workings_->hall;
  if (hall.cluster) {
    hall.cluster->pulse.stopping = true;
    give_everything_up(hall);
  }
  for (auto& [id, connection] : hall.connections) {
    end_analysis(hall, connection, true);
    hall.connections.send_event(connection,
                                Json{{"event", "closing"}, {"message", "The server is stopping."}});
    hall.connections.close_after_output(connection);
  }
}

}  // namespace gridhall
