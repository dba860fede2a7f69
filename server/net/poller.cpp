#include "server/net/poller.hpp"

#include <sys/epoll.h>

namespace gridhall::net {
namespace {

constexpr std::size_t most_bytes_in_a_read = std::size_t{16} * 1024;
constexpr int most_sockets_in_a_turn = 256;

}  // namespace

Poller::Poller(asio::io_context& io)
    : service(io),
      epoll_(io.get_executor(), ::epoll_create1(EPOLL_CLOEXEC)),
      buffer_(most_bytes_in_a_read) {
  await_events();
}

bool Poller::add(int descriptor, std::shared_ptr<Watcher> watcher) {
  if (descriptor >= std::ssize(watchers_)) watchers_.resize(descriptor + 1);
  watchers_[descriptor] = std::move(watcher);
  epoll_event interest{EPOLLIN | EPOLLPRI | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.fd = descriptor}};
  return ::epoll_ctl(epoll_.native_handle(), EPOLL_CTL_ADD, descriptor, &interest) == 0;
}

void Poller::remove(int descriptor) {
  ::epoll_ctl(epoll_.native_handle(), EPOLL_CTL_DEL, descriptor, nullptr);
  watchers_[descriptor].reset();
}

void Poller::revisit(int descriptor) {
  to_revisit_.push_back(descriptor);
  if (to_revisit_.size() > 1) return;
  asio::post(executor(), [this] {
    for (const int each : std::exchange(to_revisit_, {})) visit(each, 0);
  });
}

void Poller::await_events() {
  epoll_.async_wait(asio::posix::descriptor_base::wait_read, [this](Error error) {
    if (!error) poll();
  });
}

void Poller::poll() {
  std::array<epoll_event, most_sockets_in_a_turn> events;
  const int count = ::epoll_wait(epoll_.native_handle(), events.data(), events.size(), 0);
  for (int index = 0; index < count; ++index) visit(events[index].data.fd, events[index].events);
  count == std::ssize(events) ? asio::post(executor(), [this] { poll(); }) : await_events();
}

void Poller::visit(int descriptor, std::uint32_t events) {
  if (Watcher* watcher = watchers_[descriptor].get()) watcher->on_ready(events, buffer_);
}

}  // namespace gridhall::net
