#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <queue>
#include <string>
#include <vector>

#include "server/net/dial.hpp"

namespace gridhall::bench {

using Clock = std::chrono::steady_clock;

class Fleet;

/// One connection of a load. Any member may throw, if the server's answer is wrong.
class Caller {
 public:
  virtual ~Caller();

  virtual void begin() = 0;
  virtual void on_reply(std::string_view line) = 0;
  virtual void on_event(std::string_view line) = 0;
  virtual void on_alarm() {}

 protected:
  /// `success` is how each good reply begins.
  explicit Caller(std::string_view success = R"({"ok":true)") : success_(success) {}

  void send(std::string_view request);
  void set_alarm(Clock::time_point time);
  std::size_t in_flight() const { return sent_at_.size(); }
  /// Says that its set-up is over. Measuring starts when every caller has.
  void report_ready();
  /// For a load whose requests are not all moves.
  void count_move();

 private:
  friend class Fleet;

  std::string_view success_;
  Fleet* fleet_ = nullptr;
  int socket_ = -1;
  std::string input_;
  std::string output_;
  std::deque<Clock::time_point> sent_at_;
};

struct Traffic {
  double seconds = 0;
  std::int64_t events = 0;
  std::int64_t moves = 0;
  /// Of every reply.
  std::vector<float> latencies_ms;
};

/// Many callers on one thread. It uses epoll directly, with one read and one write for each wake,
/// since a load generator must cost less than what it measures.
class Fleet {
 public:
  explicit Fleet(net::Destination server);
  Fleet(const Fleet&) = delete;
  ~Fleet();

  void add(std::unique_ptr<Caller> caller);
  /// Runs until every caller so far is ready.
  void set_up();
  Traffic measure(Clock::duration time);

 private:
  friend class Caller;

  /// Returns whether the server sent anything.
  bool step(Clock::duration patience);
  void receive(Caller& caller);
  static void flush(Caller& caller);

  net::Destination server_;
  int epoll_;
  std::vector<std::unique_ptr<Caller>> callers_;
  std::size_t ready_ = 0;
  using Alarm = std::pair<Clock::time_point, Caller*>;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
  Clock::time_point now_ = Clock::now();
  Traffic traffic_;
};

}  // namespace gridhall::bench
