#include "server/net/listener.hpp"

#include <netinet/tcp.h>

#include "engine/text.hpp"
#include "server/log.hpp"
#include "server/net/open_files.hpp"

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
                   Accepted accepted)
    : acceptor_(listen_on(io, address, port)), pause_(io), accepted_(std::move(accepted)) {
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
    accepted_(std::move(socket), peer.address().to_string());
  });
}

}  // namespace gridhall::net
