#pragma once

#include <memory>
#include <string_view>

#include "server/net/asio.hpp"

namespace gridhall::net {

/// One client's byte stream. What each member promises is in `Host`.
class Link {
 public:
  /// Never called from within one of the link's own members.
  class Events {
   public:
    virtual ~Events() = default;
    virtual void received(std::uint64_t id, std::string_view bytes) = 0;
    virtual void input_ended(std::uint64_t id) = 0;
    virtual void wrote(std::uint64_t id, std::size_t bytes) = 0;
    /// The last event.
    virtual void closed(std::uint64_t id) = 0;
  };

  virtual ~Link() = default;
  virtual void read() = 0;
  virtual void write(std::string_view bytes) = 0;
  virtual void close() = 0;
  virtual void abort() = 0;
};

/// Closing with input unread would reset the connection, and the client could lose its last
/// replies. So a link says that output has ended, and discards input until the client closes too.
inline constexpr std::chrono::seconds time_to_linger{2};

std::shared_ptr<Link> open_plain_link(std::uint64_t id, Socket socket, Link::Events& events);
/// Reads and writes wait for the handshake.
std::shared_ptr<Link> open_tls_link(std::uint64_t id, Socket socket, asio::ssl::context& tls,
                                    Link::Events& events);

}  // namespace gridhall::net
