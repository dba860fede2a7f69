#pragma once

#include "server/net/link.hpp"
#include "server/net/proxies.hpp"
#include "server/web/options.hpp"
#include "server/web/site.hpp"

namespace gridhall::web {

/// The HTTP port's connections. It serves the site, and hands each WebSocket on as a link.
class Gateway {
 public:
  using Opener = std::function<std::shared_ptr<net::Link>(std::uint64_t id, net::Link::Events&)>;
  /// Takes a link, which `open` makes and must make at once, from a peer at this address.
  using Admit = std::function<void(const Opener& open, std::string address)>;

  virtual ~Gateway() = default;

  virtual void admit(const Opener& open, std::string address) = 0;
  /// Closes all but the WebSockets, which are their new owner's to close.
  virtual void stop() = 0;
};

std::unique_ptr<Gateway> make_gateway(net::asio::io_context& io, const Options& options,
                                      const Site& site, const net::TrustedProxies& proxies,
                                      bool has_tls, Gateway::Admit admit_web_socket);

}  // namespace gridhall::web
