#pragma once

#include <memory>

#include "engine/random.hpp"
#include "server/core/host.hpp"
#include "server/core/settings.hpp"

namespace gridhall {

class Catalogue;

/// Brings the store's word lists and the like into line with the catalogue's, so that live games
/// keep the ones that they began with. Call it before making a Core.
void exchange_assets(const Catalogue& catalogue, Store& store);

/// The server without its I/O. These are its inputs, all on one thread; its effects go to the Host.
class Core {
 public:
  /// Picks up the store's unfinished sessions. Later it reaches the store only through the host.
  Core(Settings settings, const Catalogue& catalogue, Store& store, Host& host,
       const Seed& entropy);
  ~Core();

  void opened(ConnectionId connection, std::string address);
  void received(ConnectionId connection, std::string_view bytes);
  void input_ended(ConnectionId connection);
  void wrote(ConnectionId connection, std::size_t bytes);
  void closed(ConnectionId connection);
  void woke();

  /// Whether it can serve every kind of request, which it cannot while the store fails.
  bool ready() const;
  /// In Prometheus's text format.
  std::string metrics() const;

  /// Takes no more requests, and closes each connection once its replies are stored and sent.
  void stop();

 private:
  class Workings;
  std::unique_ptr<Workings> workings_;
};

}  // namespace gridhall
