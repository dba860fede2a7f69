#include <poll.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "server/net/link.hpp"
#include "server/net/poller.hpp"

namespace gridhall::net {
namespace {

/// It writes at once if the socket has room, and reads only when epoll has seen input. So a request
/// costs two system calls, and an idle link holds no buffer.
class PlainLink final : public Link,
                        public Poller::Watcher,
                        public std::enable_shared_from_this<PlainLink> {
 public:
  PlainLink(std::uint64_t id, Events& events, Poller& poller, int socket)
      : id_(id), events_(events), poller_(poller), socket_(socket) {}
  PlainLink(const PlainLink&) = delete;
  ~PlainLink() override {
    if (!closed_) ::close(socket_);
  }

  void read() override {
    read_wanted_ = true;
    if (readable_) revisit();
  }

  void write(std::string_view bytes) override {
    if (closed_) return;
    if (!blocked()) bytes.remove_prefix(send(bytes));
    if (!bytes.empty()) waiting().unsent += bytes;
  }

  void close() override {
    close_wanted_ = true;
    revisit();
  }

  void abort() override {
    if (std::exchange(closed_, true)) return;
    asio::post(poller_.executor(),
               [self = shared_from_this()] { self->events_.closed(self->id_); });
    poller_.remove(socket_);
    ::close(socket_);
    waiting_.reset();
  }

 private:
  /// What only a slow reader or a closing link needs.
  struct Waiting {
    std::string unsent;
    /// Of `unsent`, the bytes that have gone since.
    std::size_t sent = 0;
    std::optional<Timer> linger;
  };

  Waiting& waiting() { return *(waiting_ ? waiting_ : waiting_ = std::make_unique<Waiting>()); }
  bool blocked() const { return waiting_ && !waiting_->unsent.empty(); }
  bool lingering() const { return waiting_ && waiting_->linger; }

  void revisit() {
    if (!closed_ && !std::exchange(revisiting_, true)) poller_.revisit(socket_);
  }

  /// Each step may close the link, which the notice posted by `abort` then keeps alive.
  void on_ready(std::uint32_t events, std::span<char> buffer) override {
    constexpr std::uint32_t gone = EPOLLERR | EPOLLHUP;
    revisiting_ &= events != 0;
    // A read stops short at the end of input or at an urgent mark, and no further edge comes.
    reads_until_empty_ |= (events & (EPOLLRDHUP | EPOLLPRI | gone)) != 0;
    readable_ |= (events & (EPOLLIN | EPOLLRDHUP | gone)) != 0;
    if ((events & gone) != 0 && input_ended_) return abort();

    if ((events & (EPOLLOUT | gone)) != 0 && blocked()) send_unsent();
    if (written_ > 0 && !closed_) events_.wrote(id_, std::exchange(written_, 0));
    if (close_wanted_ && !closed_ && !blocked() && !lingering()) linger();
    if (readable_ && !closed_ && !input_ended_ && (read_wanted_ || lingering())) receive(buffer);
  }

  /// Returns how many bytes need no longer be kept.
  std::size_t send(std::string_view bytes) {
    const ssize_t size = ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0 && errno == EAGAIN) return 0;
    if (size < 0) return abort(), bytes.size();
    written_ += size;
    revisit();
    return size;
  }

  void send_unsent() {
    const std::size_t size = send(std::string_view(waiting_->unsent).substr(waiting_->sent));
    if (closed_) return;
    auto& [unsent, sent, linger] = *waiting_;
    sent += size;
    if (sent == unsent.size()) return waiting_.reset();
    if (sent > unsent.size() / 2) unsent.erase(0, std::exchange(sent, 0));
  }

  void receive(std::span<char> buffer) {
    const ssize_t size = ::recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (size == 0 && !lingering()) return end_input();
    if (size == 0 || (size < 0 && errno != EAGAIN)) return abort();
    readable_ = size == std::ssize(buffer) || (size > 0 && reads_until_empty_);
    if (size < 0) return;
    if (lingering()) return read();
    read_wanted_ = false;
    events_.received(id_, {buffer.data(), static_cast<std::size_t>(size)});
  }

  void end_input() {
    input_ended_ = true;
    // A reset that came with the end shows that the peer has gone altogether.
    pollfd state{.fd = socket_};
    ::poll(&state, 1, 0) == 1 ? abort() : events_.input_ended(id_);
  }

  void linger() {
    if (::shutdown(socket_, SHUT_WR) != 0 || input_ended_) return abort();
    waiting()
        .linger.emplace(poller_.executor(), time_to_linger)
        .async_wait([self = shared_from_this()](Error /*cancelled*/) { self->abort(); });
  }

  std::uint64_t id_;
  Events& events_;
  Poller& poller_;
  std::unique_ptr<Waiting> waiting_;
  /// Not yet reported.
  std::size_t written_ = 0;
  int socket_;
  bool readable_ = false;
  bool reads_until_empty_ = false;
  bool read_wanted_ = false;
  bool input_ended_ = false;
  bool close_wanted_ = false;
  bool revisiting_ = false;
  bool closed_ = false;
};

}  // namespace

std::shared_ptr<Link> open_plain_link(std::uint64_t id, Socket socket, Link::Events& events) {
  Poller& poller = Poller::of(socket.get_executor().context());
  const int descriptor = socket.release();
  auto link = std::make_shared<PlainLink>(id, events, poller, descriptor);
  if (!poller.add(descriptor, link)) link->abort();
  return link;
}

}  // namespace gridhall::net
