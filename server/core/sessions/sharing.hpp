#pragma once

#include <functional>

#include "server/core/connections/connection.hpp"
#include "server/core/table/progress.hpp"

namespace gridhall {

// What sessions need of the other nodes, if there are any.

/// For the sessions that this node owns.
class Ownership {
 public:
  virtual ~Ownership() = default;
  /// May have a new session go to another node, once it is stored.
  virtual void place(const SessionRecord& record) = 0;
  /// These players have just been seated, and the session's news is yet to be published.
  /// `arranged` is for a game that they did not ask for by name.
  virtual void seated(const Session& session, const std::vector<PlayerId>& players,
                      bool arranged) = 0;
  /// The news since `before` has just gone into the batch.
  virtual void published(const Session& session, const Progress& before,
                         const Connection* cause) = 0;
};

/// For those that other nodes own.
class RemoteSessions {
 public:
  /// The `seq` that news of a session has reached here, and the last that a connection may have.
  struct Reach {
    std::int64_t heard = 0;
    std::int64_t tellable = 0;
  };

  virtual ~RemoteSessions() = default;
  virtual bool is_unfinished(const std::string& session) = 0;
  /// Whether another node has the connection's request. Nothing may overtake the reply.
  virtual bool awaits_reply(const Connection& connection) const = 0;
  /// Empty if all that the store has of the session may be told.
  virtual std::optional<Reach> reach(const Connection& connection, const std::string& session) = 0;
  /// The connection has now had the session's events up to `seq` from the store.
  virtual void caught_up(const Connection& connection, const std::string& session,
                         std::int64_t seq) = 0;
  /// Gets the connection its `turn` event for a session that is not in memory, if one is due.
  virtual void ask_for_prompt(const Connection& connection, const std::string& session) = 0;
};

/// What a player has on other nodes, as last counted.
class RemoteHoldings {
 public:
  virtual ~RemoteHoldings() = default;
  virtual Holdings elsewhere(PlayerId player) const = 0;
};

/// Faults elsewhere that may keep a player from moving, and so must cost no time.
class Outages {
 public:
  virtual ~Outages() = default;
  virtual bool clocks_run() const = 0;
  /// Up to when every client is known to have had a working path to every session.
  virtual Time calm_until() const = 0;
  /// Runs `then` once more is known.
  virtual void when_updated(std::function<void()> then) = 0;
};

}  // namespace gridhall
