#pragma once

#include <functional>

#include "server/net/asio.hpp"
#include "server/net/proxy_header.hpp"

namespace gridhall::net {

/// Takes a PROXY header from a socket and not one byte more, so that TLS can start after it.
class ProxyGreeting : public std::enable_shared_from_this<ProxyGreeting> {
 public:
  using Greeted = std::function<void(Socket, const ProxyHeader&)>;
  using Failed = std::function<void(std::string_view cause)>;

  /// Neither is called for a peer that leaves without a word, as a health check does.
  ProxyGreeting(Socket socket, Greeted greeted, Failed failed);

  /// It keeps itself alive until it is done.
  void start();

 private:
  void peek();
  void take(std::size_t arrived);
  void fail(std::string_view cause);

  Socket socket_;
  Timer deadline_;
  Greeted greeted_;
  Failed failed_;
  std::array<char, longest_proxy_header> bytes_{};
  std::size_t taken_ = 0;
};

}  // namespace gridhall::net
