#include "server/net/listener.hpp"

#include <netinet/tcp.h>

#include "engine/text.hpp"
#include "server/log.hpp"
#include "server/net/open_files.hpp"
#include "server/net/proxy_greeting.hpp"

namespace gridhall::net {
namespace {

using asio::ip::tcp;

void tune(Socket& socket) {
  // A failure here means that the peer has gone already, which the first read will find.
  const auto set = [&](int level, int option, int value) {
    ::setsockopt(socket.native_handle(), level, option, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  // A peer that has vanished is noticed after two minutes of silence.
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 60);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
  set(IPPROTO_TCP, TCP_KEEPCNT, 6);
}

/// As a proxy's client is spelt: a socket bound to :: shows an IPv4 peer as ::ffff:192.0.2.1.
std::string address_of_peer(const tcp::endpoint& peer) {
  const std::string shown = peer.address().to_string();
  // One with a zone stays as it is.
  const std::optional<Address> address = Address::from_text(shown);
  return address ? address->text() : shown;
}

Acceptor listen_on(asio::io_context& io, const std::string& address, std::uint16_t port) {
  try {
    const auto found =
        tcp::resolver(io).resolve(address, std::to_string(port), tcp::resolver::passive);
    return {io, found.begin()->endpoint()};
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}:{}: {}", printable(address), port,
                                         error.code().message()));
  }
}

}  // namespace

Listener::Listener(asio::io_context& io, const std::string& address, std::uint16_t port,
                   TrustedProxies proxies, Accepted accepted)
    : acceptor_(listen_on(io, address, port)),
      pause_(io),
      proxies_(std::move(proxies)),
      accepted_(std::move(accepted)) {
  acceptor_.non_blocking(true);
  accept();
}

void Listener::stop() {
  acceptor_.close();
  pause_.cancel();
}

void Listener::accept() {
  if (!acceptor_.is_open()) return;
  acceptor_.async_wait(Acceptor::wait_read, [this](Error error) {
    if (!acceptor_.is_open()) return;
    Socket socket(acceptor_.get_executor());
    if (!error && !has_spare_descriptors(acceptor_.native_handle()))
      error = asio::error::no_descriptors;
    if (!error) acceptor_.accept(socket, error);
    if (error == asio::error::would_block) return accept();
    if (error) {
      // Out of descriptors, most likely. The client stays in the queue, so trying at once would
      // spin.
      if (!std::exchange(failing_, true))
        log_at(LogLevel::warn, "cannot accept connections: {}", error.message());
      pause_.expires_after(std::chrono::milliseconds(50));
      return pause_.async_wait([this](Error) { accept(); });
    }
    failing_ = false;
    accept();
    const tcp::endpoint peer = socket.remote_endpoint(error);
    if (error) return;
    tune(socket);
    std::string address = address_of_peer(peer);
    if (proxies_.includes(address)) return await_header(std::move(socket), address);
    accepted_(std::move(socket), std::move(address));
  });
}

void Listener::await_header(Socket socket, const std::string& proxy) {
  const auto greeted = [this, proxy](Socket ready, const ProxyHeader& header) {
    if (acceptor_.is_open())
      accepted_(std::move(ready), header.client ? header.client->text() : proxy);
  };
  const auto failed = [this, proxy](std::string_view cause) {
    // A proxy that is set up wrongly fails for every client.
    const auto now = std::chrono::steady_clock::now();
    const bool warns = now >= next_warning_;
    if (warns) next_warning_ = now + std::chrono::minutes(1);
    log_at(warns ? LogLevel::warn : LogLevel::debug,
           "closed a connection from the trusted proxy {}: {}", proxy, cause);
  };
  std::make_shared<ProxyGreeting>(std::move(socket), greeted, failed)->start();
}

}  // namespace gridhall::net
