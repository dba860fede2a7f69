#include "server/host/nats_connection.hpp"

#include <boost/asio/write.hpp>

#include "engine/text.hpp"
#include "server/log.hpp"

namespace gridhall::host {
namespace {

// Waits are counted in ticks, so that a pause of this process is not blamed on the server.
constexpr std::chrono::milliseconds nats_tick{500};
constexpr int ticks_to_log_in = 6;
constexpr int ticks_to_answer_ping = 4;
/// What the slowest link that is kept carries in a tick.
constexpr std::size_t bytes_between_pings = 32 << 10;
constexpr std::size_t most_ticks_to_send = 32;

}  // namespace

NatsConnection::NatsConnection(net::asio::io_context& io, NatsServer server, NatsLogin login,
                               Events& events)
    : server_(std::move(server)),
      login_(std::move(login)),
      events_(events),
      socket_(io),
      timer_(io) {}

template <typename Step>
auto NatsConnection::then(Step step) {
  return [self = shared_from_this(), step](net::Error error, const auto&... results) {
    if (self->stage_ == Stage::ended) return;
    error ? self->end(self->cause_of(error)) : step(results...);
  };
}

void NatsConnection::open(const net::asio::ip::tcp::endpoint& address) {
  tick();
  socket_.async_connect(address, then([this] {
                          net::Error ignored;
                          socket_.set_option(net::asio::ip::tcp::no_delay(true), ignored);
                          stage_ = Stage::awaiting_info;
                          read();
                        }));
}

int NatsConnection::ticks_allowed() const {
  if (!is_logged_in()) return ticks_to_log_in;
  // The server cannot answer a PING until it has read what is ahead of it.
  const std::size_t ahead = bytes_before_pings_.empty() ? 0 : bytes_before_pings_.front();
  return ticks_to_answer_ping +
         static_cast<int>(std::min(ahead / bytes_between_pings, most_ticks_to_send));
}

void NatsConnection::tick() {
  if (ticks_++ >= ticks_allowed()) {
    return end(stage_ == Stage::in_handshake    ? "the TLS handshake timed out"
               : stage_ == Stage::awaiting_info ? "it does not greet as a NATS server does"
                                                : "it does not answer");
  }
  if (is_logged_in()) ping();
  timer_.expires_after(nats_tick);
  timer_.async_wait(then([this] { tick(); }));
}

void NatsConnection::read() {
  const auto take_chunk = then([this](std::size_t size) {
    if (is_logged_in()) ticks_ = 0;
    input_.append(chunk_.data(), size);
    take_input();
  });
  const auto buffer = net::asio::buffer(chunk_);
  tls_ ? tls_->async_read_some(buffer, take_chunk) : socket_.async_read_some(buffer, take_chunk);
}

void NatsConnection::take_input() {
  std::string_view rest = input_;
  while (stage_ != Stage::ended && stage_ != Stage::in_handshake) {
    std::optional<NatsFrame> frame;
    try {
      frame = take_nats_frame(rest);
      if (frame && frame->kind == NatsFrame::Kind::info) take_info(read_nats_info(frame->body));
    } catch (const std::runtime_error& error) {
      return end(error.what());
    }
    if (!frame) {
      input_.erase(0, input_.size() - rest.size());
      return read();
    }
    take(*frame);
  }
  // Nothing from before a handshake may pass for something that came after it.
  input_.clear();
}

void NatsConnection::take(const NatsFrame& frame) {
  if (frame.kind == NatsFrame::Kind::error) return take_error(frame.body);
  if (stage_ != Stage::logging_in && !is_logged_in()) return;
  if (frame.kind == NatsFrame::Kind::message) return events_.message(frame.subject, frame.body);
  if (frame.kind == NatsFrame::Kind::ping) return write("PONG\r\n");
  if (frame.kind != NatsFrame::Kind::pong) return;
  if (!bytes_before_pings_.empty()) bytes_before_pings_.pop_front();
  ticks_ = 0;
  if (std::exchange(stage_, Stage::logged_in) == Stage::logging_in) events_.logged_in();
}

void NatsConnection::take_info(const NatsInfo& info) {
  max_payload_ = info.max_payload;
  if (stage_ != Stage::awaiting_info) return;
  if (!info.tls_required && !server_.needs_tls) return log_in();
  info.tls_required || info.tls_available ? shake_hands() : end("it does not offer TLS");
}

void NatsConnection::take_error(std::string_view words) {
  const std::string lower = ascii_lower(words);
  if (lower.find("authorization violation") != std::string::npos)
    return end("it refuses the user, password or token", true);
  // The server closes the connection after any other.
  if (lower.find("permissions violation") == std::string::npos)
    return end("it says " + excerpt(words));
  if (!std::exchange(was_denied_, true))
    log_at(LogLevel::err,
           "the bus denies a subject; let its user publish and subscribe to gridhall.>");
}

void NatsConnection::shake_hands() {
  stage_ = Stage::in_handshake;
  tls_ = std::make_unique<net::asio::ssl::stream<net::Socket&>>(socket_, events_.tls_context());
  SSL* ssl = tls_->native_handle();
  const char* host = server_.host.c_str();
  SSL_set_hostflags(ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  // An address is verified as one, and is no server name (RFC 6066).
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) != 1 &&
      (SSL_set1_host(ssl, host) != 1 || SSL_set_tlsext_host_name(ssl, host) != 1))
    return end("its name cannot be used with TLS");
  tls_->async_handshake(net::asio::ssl::stream_base::client, then([this] {
                          log_in();
                          read();
                        }));
}

void NatsConnection::log_in() {
  stage_ = Stage::logging_in;
  // The server accepts a login in silence, so it is the PONG that tells.
  enqueue(nats_connect_line(login_, tls_ != nullptr));
  ping();
}

void NatsConnection::write(std::string_view bytes) {
  enqueue(bytes);
  bytes_since_ping_ += bytes.size();
  // So that PONGs keep coming while the server reads through a backlog.
  if (bytes_since_ping_ >= bytes_between_pings) ping();
}

void NatsConnection::ping() {
  bytes_before_pings_.push_back(std::exchange(bytes_since_ping_, 0));
  enqueue("PING\r\n");
}

void NatsConnection::enqueue(std::string_view bytes) {
  queued_ += bytes;
  if (writing_.empty()) flush();
}

void NatsConnection::flush() {
  writing_ = std::exchange(queued_, {});
  if (writing_.empty()) return;
  const auto go_on = then([this](std::size_t /*size*/) { flush(); });
  const auto buffer = net::asio::buffer(writing_);
  tls_ ? net::asio::async_write(*tls_, buffer, go_on)
       : net::asio::async_write(socket_, buffer, go_on);
}

std::string NatsConnection::cause_of(net::Error error) {
  if (const long verdict = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK;
      verdict != X509_V_OK)
    return fmt::format("its certificate is refused: {}", X509_verify_cert_error_string(verdict));
  if (error == net::asio::error::eof || error == net::asio::ssl::error::stream_truncated)
    return "it closed the connection";
  return error.message();
}

void NatsConnection::end(const std::string& cause, bool login_refused) {
  stage_ = Stage::ended;
  net::Error ignored;
  socket_.close(ignored);
  timer_.cancel();
  events_.ended(cause, login_refused);
}

}  // namespace gridhall::host
