#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "protocol/json/json.hpp"
#include "server/client/channel.hpp"

namespace gridhall::client {

/// A player's side of the protocol. If the connection drops it connects again, signs in, fetches
/// the events that it missed, and sends again any request that had no answer.
class Client {
 public:
  using Dial = std::function<std::unique_ptr<Channel>()>;

  struct Options {
    std::string access_key;
    /// How long an outage may last.
    Duration retry_for{};
    /// If set, the first connection is tried for that long too, and this hears each new cause of
    /// failure until it is made.
    std::function<void(const std::string&)> while_awaiting;
  };

  Client(Dial dial, Options options);

  /// The reply. A request that changes something must be safe to repeat.
  Json ask(const Json& request);
  /// The same, but a refusal is thrown.
  Json must(const Json& request);
  /// `must`, with a key that makes the request safe to repeat.
  Json change(Json request);
  /// Throws if the request would be refused. It must be one that takes `dry_run`.
  void rehearse(Json request);
  /// From now on, an outage is thrown at once.
  void stop_retrying() { options_.retry_for = {}; }

  /// Besides the server's, there is the event `reconnected`, with the reply to `hello`.
  std::optional<Json> next_event(Duration patience);

 private:
  void connect();
  /// Starts to follow the unfinished sessions in a reply to `hello`, from now on.
  void follow_sessions(const Json& greeting);
  void note_over(const std::string& session);
  void reconnect(const std::string& cause);
  Json exchange(const Json& request);
  /// Reads one message. An event is queued, and a reply returned.
  std::optional<Json> receive(Duration patience);
  void queue(Json event);

  Dial dial_;
  Options options_;
  std::unique_ptr<Channel> channel_;
  std::chrono::steady_clock::time_point last_heard_;
  /// More than one if an interrupt cut a wait short. Those replies are dropped.
  int unanswered_ = 0;
  std::string token_;
  std::deque<Json> events_;
  /// The last `seq` queued, by unfinished session.
  std::map<std::string, std::int64_t> heard_;
  /// The latest sessions that need no more following.
  std::deque<std::string> over_;
};

/// "code", or nothing if the reply is no refusal.
std::string error_code(const Json& reply);
std::string error_message(const Json& reply);

}  // namespace gridhall::client
