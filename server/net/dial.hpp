#pragma once

#include <memory>

#include "server/client/channel.hpp"
#include "server/net/proxies.hpp"

namespace gridhall::net {

struct Destination {
  std::string host = "localhost";
  std::string port = "7070";
  bool tls = false;
  /// A PEM file of the certificates to trust, in place of the system's.
  std::string trusted;
  /// For a health check, which sends nothing secret and knows no name of the server's.
  bool any_certificate = false;
  /// The server's own PEM file. It must show that very certificate, whatever names are in it.
  std::string pinned;
  /// Those from whom the server expects a PROXY header, as it may from this machine.
  TrustedProxies proxies;
};

/// Connects to a server, or throws Disconnected with the cause.
std::unique_ptr<client::Channel> dial(const Destination& destination);

}  // namespace gridhall::net
