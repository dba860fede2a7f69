#include "server/cli/bench/fleet.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "server/client/interrupt.hpp"

namespace gridhall::bench {
namespace {

constexpr std::chrono::seconds longest_set_up{600};
constexpr std::chrono::seconds longest_quiet{30};

[[noreturn]] void fail_to(const char* deed) {
  throw std::system_error(errno, std::generic_category(), deed);
}

}  // namespace

Caller::~Caller() { close(socket_); }

void Caller::send(std::string_view request) {
  // Requests that go in one write share a time.
  sent_at_.push_back(output_.empty() || sent_at_.empty() ? Clock::now() : sent_at_.back());
  output_.append(request).push_back('\n');
}

void Caller::set_alarm(Clock::time_point time) { fleet_->alarms_.emplace(time, this); }

void Caller::report_ready() { ++fleet_->ready_; }

void Caller::count_move() { ++fleet_->traffic_.moves; }

Fleet::Fleet(net::Destination server)
    : server_(std::move(server)), epoll_(epoll_create1(EPOLL_CLOEXEC)) {}

Fleet::~Fleet() { close(epoll_); }

void Fleet::add(std::unique_ptr<Caller> caller) {
  const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int failure = getaddrinfo(server_.host.c_str(), server_.port.c_str(), &wanted, &found);
      failure != 0) {
    throw std::runtime_error(server_.host + ": " + gai_strerror(failure));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);
  caller->fleet_ = this;
  caller->socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (caller->socket_ < 0 || connect(caller->socket_, address->ai_addr, address->ai_addrlen) != 0)
    fail_to("cannot connect");
  const int yes = 1;
  setsockopt(caller->socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  epoll_event interest{EPOLLIN, {caller.get()}};
  epoll_ctl(epoll_, EPOLL_CTL_ADD, caller->socket_, &interest);
  caller->begin();
  flush(*callers_.emplace_back(std::move(caller)));
  step({});
}

void Fleet::set_up() {
  const Clock::time_point began = now_;
  for (Clock::time_point heard = now_; ready_ < callers_.size(); traffic_ = {}) {
    if (step(client::longest_wait)) heard = now_;
    if (now_ > heard + longest_quiet || now_ > began + longest_set_up) {
      throw std::runtime_error("the server did not finish the set-up in time");
    }
  }
}

Traffic Fleet::measure(Clock::duration time) {
  traffic_ = {};
  const Clock::time_point began = now_ = Clock::now();
  while (now_ < began + time)
    step(std::min<Clock::duration>(began + time - now_, client::longest_wait));
  traffic_.seconds = std::chrono::duration<double>(now_ - began).count();
  return std::exchange(traffic_, {});
}

bool Fleet::step(Clock::duration patience) {
  client::throw_if_interrupted();
  if (!alarms_.empty())
    patience = std::clamp(alarms_.top().first - now_, Clock::duration(), patience);
  std::array<epoll_event, 256> events;
  const int count = epoll_wait(epoll_, events.data(), events.size(),
                               static_cast<int>(std::chrono::ceil<Duration>(patience).count()));
  for (int index = 0; index < count; ++index)
    receive(*static_cast<Caller*>(events[index].data.ptr));
  // One at a time, or replies would be timed as waiting while the callers think.
  if (now_ = Clock::now(); !alarms_.empty() && alarms_.top().first <= now_) {
    Caller& caller = *alarms_.top().second;
    alarms_.pop();
    caller.on_alarm();
    flush(caller);
  }
  return count > 0;
}

void Fleet::receive(Caller& caller) {
  std::array<char, 65'536> buffer;
  const ssize_t size = read(caller.socket_, buffer.data(), buffer.size());
  if (size <= 0) throw std::runtime_error("the server closed a connection");
  now_ = Clock::now();
  std::string_view rest = caller.input_.append(buffer.data(), size);
  for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;
       rest.remove_prefix(end + 1)) {
    const std::string_view line = rest.substr(0, end);
    if (line.starts_with(R"({"event")")) {
      ++traffic_.events;
      caller.on_event(line);
      continue;
    }
    if (!line.starts_with(caller.success_) || caller.sent_at_.empty()) {
      throw std::runtime_error("the server answered " + std::string(line.substr(0, 300)));
    }
    traffic_.latencies_ms.push_back(
        std::chrono::duration<float, std::milli>(now_ - caller.sent_at_.front()).count());
    caller.sent_at_.pop_front();
    caller.on_reply(line);
  }
  caller.input_.erase(0, caller.input_.size() - rest.size());
  flush(caller);
}

void Fleet::flush(Caller& caller) {
  if (caller.output_.empty()) return;
  // What is in flight always fits the socket's buffer, so this does not wait.
  if (write(caller.socket_, caller.output_.data(), caller.output_.size()) !=
      std::ssize(caller.output_))
    fail_to("cannot send");
  caller.output_.clear();
}

}  // namespace gridhall::bench
