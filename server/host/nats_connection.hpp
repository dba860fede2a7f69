#pragma once

#include <array>
#include <deque>
#include <memory>

#include "server/host/nats_protocol.hpp"
#include "server/net/asio.hpp"

namespace gridhall::host {

/// One attempt to use one address of a NATS server, in which nothing blocks and every wait has a
/// limit. NATS's C library has neither for a TLS handshake, nor a way to send the server's name.
class NatsConnection : public std::enable_shared_from_this<NatsConnection> {
 public:
  class Events {
   public:
    virtual ~Events() = default;
    virtual net::asio::ssl::context& tls_context() = 0;
    virtual void logged_in() = 0;
    virtual void message(std::string_view subject, std::string_view payload) = 0;
    /// The last of these. The cause holds no secret.
    virtual void ended(const std::string& cause, bool login_refused) = 0;
  };

  NatsConnection(net::asio::io_context& io, NatsServer server, NatsLogin login, Events& events);

  void open(const net::asio::ip::tcp::endpoint& address);
  bool is_logged_in() const { return stage_ == Stage::logged_in; }
  std::size_t max_payload() const { return max_payload_; }
  std::size_t unsent() const { return queued_.size() + writing_.size(); }
  /// Whole operations only, since a PING may follow.
  void write(std::string_view bytes);

 private:
  enum class Stage { dialling, awaiting_info, in_handshake, logging_in, logged_in, ended };

  /// A completion handler that runs `step`, unless there was an error or the attempt is over.
  template <typename Step>
  auto then(Step step);
  void tick();
  int ticks_allowed() const;
  void read();
  void take_input();
  void take(const NatsFrame& frame);
  void take_info(const NatsInfo& info);
  void take_error(std::string_view words);
  void shake_hands();
  void log_in();
  void ping();
  void enqueue(std::string_view bytes);
  void flush();
  std::string cause_of(net::Error error);
  void end(const std::string& cause, bool login_refused = false);

  const NatsServer server_;
  const NatsLogin login_;
  Events& events_;
  net::Socket socket_;
  std::unique_ptr<net::asio::ssl::stream<net::Socket&>> tls_;
  net::Timer timer_;
  Stage stage_ = Stage::dialling;
  /// Since it began, or once it is logged in since anything last arrived.
  int ticks_ = 0;
  /// For each PING that has no PONG yet, the bytes between it and the one before.
  std::deque<std::size_t> bytes_before_pings_;
  std::size_t bytes_since_ping_ = 0;
  std::size_t max_payload_ = 0;
  bool was_denied_ = false;
  std::array<char, 64 << 10> chunk_{};
  std::string input_;
  std::string queued_;
  std::string writing_;
};

}  // namespace gridhall::host
