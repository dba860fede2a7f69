#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>

#include "protocol/request/request_reader.hpp"
#include "server/core/connections/owed_prompts.hpp"
#include "server/core/runtime/host.hpp"
#include "server/store/rows.hpp"

namespace gridhall {

/// A request that has yet to get its reply.
class OpenRequest {
 public:
  virtual ~OpenRequest() = default;
  virtual void refuse(const Refusal& refusal) = 0;
};

/// Who a connection is and what it follows: the part of it that a failed commit takes back.
// NOLINTNEXTLINE(bugprone-exception-escape): moving one of Boost's flat containers cannot throw.
struct Presence {
  /// Its id is 0 until the connection has a player.
  PlayerRow player;
  std::string token;
  bool admitted = false;
  /// Its player is left off the roster.
  bool hidden = false;
  /// The session that a request means when it names none.
  std::string current;
  /// Unfinished sessions and tournaments that it follows without a seat.
  boost::container::flat_set<std::string> watching;
  /// Sessions whose events it is getting from the store, with the last `seq` that it has had.
  boost::container::flat_map<std::string, std::int64_t> behind;
  OwedPrompts prompts_owed;
  /// The tournament that a request means when it names none.
  std::string tournament;
};

/// Output that waits for a commit, and what is needed to take it back.
struct HeldOutput {
  struct Reply {
    Json id;
    std::string session;
    Form form = Form::json;
    /// Of its request, if there was one.
    std::optional<Time> arrived;
  };

  std::string bytes;
  std::vector<Reply> replies;
  /// Set if the presence changed meanwhile.
  std::unique_ptr<Presence> presence_before;
  /// A reply tells of a change that another node has stored, so it cannot become a refusal.
  bool irrevocable = false;
  /// It holds a `turn` event, whose clock starts at the commit.
  bool prompts = false;
};

// NOLINTNEXTLINE(bugprone-exception-escape): as for Presence.
struct Connection {
  enum class Phase : std::uint8_t {
    open,
    /// The client has closed its sending half.
    input_ended,
    /// It takes no more requests, and closes when its held output has gone.
    closing,
    closed,
  };

  /// 0 for a proxy, which acts for another node's client in one request and is in no audience.
  ConnectionId id = 0;
  std::string address;
  Phase phase = Phase::open;
  Form form = Form::json;
  bool reading = false;
  /// It waits in the scheduler to be served.
  bool postponed = false;
  bool has_spoken = false;
  bool is_operator = false;
  bool is_worker = false;
  bool catching_up = false;
  /// Change it only through `Connections`.
  Presence presence;

  LineSplitter input;
  Time opened;
  Time input_arrived;
  /// The request being handled, when that has to wait for the store or a worker.
  std::shared_ptr<OpenRequest> call;

  /// For the next round. Null if that has no reason to look at this connection.
  std::unique_ptr<HeldOutput> held;
  /// The bytes that wait for the round under way.
  std::int64_t sealed = 0;
  /// Released and not yet written, and when that last shrank.
  std::int64_t unsent = 0;
  Time last_progress;

  /// Marks it as served by one broadcast, which may reach it as both player and watcher.
  std::uint64_t last_broadcast = 0;

  bool is_proxy() const { return id == 0; }
  PlayerId player() const { return presence.player.id; }
  bool is_owed_events() const { return !presence.behind.empty() || !presence.prompts_owed.empty(); }
  std::size_t replies_held() const { return held ? held->replies.size() : 0; }
  std::int64_t bytes_held() const { return held ? std::ssize(held->bytes) : 0; }
  std::int64_t queued() const { return unsent + sealed + bytes_held(); }
};

}  // namespace gridhall
