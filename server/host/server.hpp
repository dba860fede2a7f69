#pragma once

#include <functional>

#include "server/core/core.hpp"
#include "server/net/proxies.hpp"
#include "server/web/options.hpp"

namespace gridhall::host {

struct Options {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 7070;
  /// Both or neither.
  std::string tls_certificate;
  std::string tls_key;
  net::TrustedProxies proxies;
  /// The ports on which those start with a PROXY header: none, tcp, http or both.
  std::string proxy_protocol = "none";
  web::Options http;
  /// The URLs of NATS servers, for a node of a cluster.
  std::vector<std::string> bus;

  /// Those who send a PROXY header to the port `tcp` or `http`.
  net::TrustedProxies proxies_with_header(std::string_view which) const {
    return proxy_protocol == which || proxy_protocol == "both" ? proxies : net::TrustedProxies();
  }
};

/// Where a server has come to listen.
struct Listening {
  std::string address;
  std::uint16_t port = 0;
  std::uint16_t http_port = 0;
};

/// Runs the core on sockets and threads until SIGINT or SIGTERM. Calls `ready` once it listens.
/// SIGHUP has it read its certificate again.
void run_server(const Options& options, const Settings& settings, const Catalogue& catalogue,
                Store& store, const std::function<void(const Listening&)>& ready);

}  // namespace gridhall::host
