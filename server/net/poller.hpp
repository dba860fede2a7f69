#pragma once

#include <boost/asio/posix/stream_descriptor.hpp>
#include <span>
#include <vector>

#include "server/net/asio.hpp"

namespace gridhall::net {

/// An epoll set for clients' plain sockets, which Asio sees as one descriptor. Through Asio's own,
/// each request costs a second read that finds nothing, and each idle socket 700 bytes.
class Poller final : public asio::execution_context::service {
 public:
  class Watcher {
   public:
    virtual ~Watcher() = default;
    /// `events` are epoll's, edge-triggered, or 0 for a call that `revisit` asked for. The buffer
    /// is for reading into, and is shared.
    virtual void on_ready(std::uint32_t events, std::span<char> buffer) = 0;
  };

  /// Each `io_context` has one.
  static Poller& of(asio::io_context& io) { return asio::use_service<Poller>(io); }
  static inline asio::execution_context::id id;
  explicit Poller(asio::io_context& io);

  Executor executor() { return epoll_.get_executor(); }

  /// Keeps the watcher alive until `remove`. False if the system refuses.
  bool add(int descriptor, std::shared_ptr<Watcher> watcher);
  void remove(int descriptor);
  /// Has its watcher called soon, and not from within this call.
  void revisit(int descriptor);

 private:
  void shutdown() override { watchers_.clear(); }

  void await_events();
  void poll();
  void visit(int descriptor, std::uint32_t events);

  asio::posix::basic_stream_descriptor<Executor> epoll_;
  /// By descriptor.
  std::vector<std::shared_ptr<Watcher>> watchers_;
  std::vector<int> to_revisit_;
  std::vector<char> buffer_;
};

}  // namespace gridhall::net
