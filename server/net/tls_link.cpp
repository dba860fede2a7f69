#include "server/net/link.hpp"

namespace gridhall::net {
namespace {

using TlsStream = asio::ssl::stream<Socket>;

constexpr std::chrono::seconds time_to_shake_hands{10};

// Most clients send a short line at a time, so a buffer grows only when a read fills it.
constexpr std::size_t smallest_read = 256;
constexpr std::size_t largest_read = std::size_t{16} * 1024;

class TlsLink final : public Link, public std::enable_shared_from_this<TlsLink> {
  /// Keeps the link alive until the handler has run.
  template <typename Handler>
  auto unless_closed(Handler handler) {
    return [self = shared_from_this(), handler](auto... results) -> decltype(handler(results...)) {
      if (!self->closed_) handler(results...);
    };
  }

 public:
  TlsLink(std::uint64_t id, Events& events, Socket socket, asio::ssl::context& tls)
      : id_(id), events_(events), stream_(std::move(socket), tls) {}

  void shake_hands() {
    abort_after(time_to_shake_hands);
    stream_.async_handshake(TlsStream::server, unless_closed([this](Error error) {
                              if (error) return abort();
                              timer_.reset();
                              ready_ = true;
                              advance();
                            }));
  }

  void read() override {
    read_wanted_ = true;
    advance();
  }

  void write(std::string_view bytes) override {
    waiting_ += bytes;
    advance();
  }

  void close() override {
    close_wanted_ = true;
    advance();
  }

  void abort() override {
    if (std::exchange(closed_, true)) return;
    Error ignored;
    stream_.lowest_layer().close(ignored);
    timer_.reset();
    asio::post(stream_.get_executor(),
               [self = shared_from_this()] { self->events_.closed(self->id_); });
  }

 private:
  /// Starts whatever is wanted and not yet under way.
  void advance() {
    if (!ready_ || closed_) return;
    if (!writing_ && !(sending_.empty() && waiting_.empty())) start_write();
    if (!writing_ && close_wanted_ && !lingering_) linger();
    if (!reading_ && !input_ended_ && (read_wanted_ || lingering_)) start_read();
  }

  void start_read() {
    reading_ = true;
    read_wanted_ = false;
    stream_.async_read_some(asio::buffer(input_),
                            unless_closed([this](Error error, std::size_t size) {
                              if (error) return end_input(error);
                              if (!lingering_) events_.received(id_, {input_.data(), size});
                              if (size == input_.size())
                                input_.resize(std::min(2 * size, largest_read));
                              reading_ = false;
                              advance();
                            }));
  }

  void end_input(Error error) {
    const bool orderly = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
    if (!orderly || lingering_) return abort();
    input_ended_ = true;
    // With no read under way, this is how a peer that has gone altogether is noticed.
    stream_.lowest_layer().async_wait(Socket::wait_error,
                                      unless_closed([this](Error) { abort(); }));
    events_.input_ended(id_);
  }

  void start_write() {
    writing_ = true;
    if (sending_.empty()) sending_.swap(waiting_);
    stream_.async_write_some(asio::buffer(sending_) + sent_,
                             unless_closed([this](Error error, std::size_t size) {
                               if (error) return abort();
                               if (sent_ += size; sent_ == sending_.size()) {
                                 std::string().swap(sending_);
                                 sent_ = 0;
                               }
                               writing_ = false;
                               events_.wrote(id_, size);
                               advance();
                             }));
  }

  void linger() {
    lingering_ = true;
    abort_after(time_to_linger);
    // The shutdown does its own reading, so no new read may start.
    reading_ = true;
    stream_.async_shutdown(unless_closed([this](Error error) {
      if (!error || input_ended_) abort();
    }));
  }

  void abort_after(std::chrono::seconds delay) {
    timer_ = std::make_unique<Timer>(stream_.lowest_layer().get_executor(), delay);
    // A timer that has already expired reports success even if it is then cancelled.
    timer_->async_wait(unless_closed([this](Error error) {
      if (!error && timer_ && timer_->expiry() <= std::chrono::steady_clock::now()) abort();
    }));
  }

  std::uint64_t id_;
  Events& events_;
  TlsStream stream_;
  std::unique_ptr<Timer> timer_;

  std::vector<char> input_ = std::vector<char>(smallest_read);
  /// Being written, and left alone until it is done; then what has come since.
  std::string sending_;
  std::size_t sent_ = 0;
  std::string waiting_;

  bool ready_ = false;
  bool read_wanted_ = false;
  bool reading_ = false;
  bool input_ended_ = false;
  bool writing_ = false;
  bool close_wanted_ = false;
  bool lingering_ = false;
  bool closed_ = false;
};

}  // namespace

std::shared_ptr<Link> open_tls_link(std::uint64_t id, Socket socket, asio::ssl::context& tls,
                                    Link::Events& events) {
  auto link = std::make_shared<TlsLink>(id, events, std::move(socket), tls);
  link->shake_hands();
  return link;
}

}  // namespace gridhall::net
