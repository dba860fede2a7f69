#pragma once

#include <functional>

#include "server/net/asio.hpp"
#include "server/net/proxies.hpp"

namespace gridhall::net {

/// Accepts TCP connections, and hands each on with its client's address.
class Listener {
 public:
  using Accepted = std::function<void(Socket, std::string address)>;

  /// Connections from `proxies` must start with a PROXY header, and no others may.
  /// Throws a one-line error if the address cannot be had.
  Listener(asio::io_context& io, const std::string& address, std::uint16_t port,
           TrustedProxies proxies, Accepted accepted);

  asio::ip::tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }
  void stop();

 private:
  void accept();
  void await_header(Socket socket, const std::string& proxy);

  Acceptor acceptor_;
  Timer pause_;
  TrustedProxies proxies_;
  Accepted accepted_;
  bool failing_ = false;
  std::chrono::steady_clock::time_point next_warning_;
};

}  // namespace gridhall::net
