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

/// Speaks TLS if there is a context. Reads and writes then wait for the handshake.
std::shared_ptr<Link> open_link(std::uint64_t id, Socket socket, asio::ssl::context* tls,
                                Link::Events& events);

}  // namespace gridhall::net
