#pragma once

#include <set>
#include <unordered_map>

#include "server/core/session.hpp"

namespace gridhall {

/// The sessions in memory, which are all the unfinished ones and any ended one in use, with the
/// indexes and totals that follow from them.
class Sessions {
 public:
  /// The unfinished sessions that a player sits in or created.
  struct Involvement {
    std::set<std::string> sessions;
    std::int64_t bot_games = 0;
    std::int64_t cells_created = 0;
  };

  Session* find(const std::string& id);
  Session& add(SessionRecord record, const GameType& type, Time now);
  /// Only an ended session with no alarm.
  void remove(const Session& session);
  /// Forgets an unfinished session that is saved.
  void release(const Session& session);
  void clear() { *this = {}; }

  /// Brings the indexes up to date after a change, and marks the session for saving.
  void note_change(Session& session);
  /// After a player takes or gives up a seat.
  void note_seat(const Session& session, PlayerId player);

  /// The sessions changed since the last call.
  std::vector<Session*> take_unsaved() {
    for (Session* session : unsaved_) session->unsaved = false;
    return std::exchange(unsaved_, {});
  }
  const std::vector<Session*>& unsaved() const { return unsaved_; }

  const Involvement& of(PlayerId player) const;
  std::int64_t unfinished() const { return unfinished_; }
  Footprint footprint() const { return footprint_; }

  /// Sets the session's alarm, unless it already has an earlier one.
  void set_alarm(Session& session, Time time);
  std::optional<Time> next_alarm() const;
  /// A session whose alarm is due, with that alarm cleared; null if there is none.
  Session* take_due(Time now);

  auto begin() { return sessions_.begin(); }
  auto end() { return sessions_.end(); }

 private:
  void count(const Session& session, int sign);
  void involve(const Session& session, PlayerId player, bool involved);

  std::unordered_map<std::string, Session> sessions_;
  /// A request looks its session up several times.
  Session* last_found_ = nullptr;
  std::unordered_map<PlayerId, Involvement> by_player_;
  std::vector<Session*> unsaved_;
  std::set<std::pair<Time, std::string>> alarms_;
  std::int64_t unfinished_ = 0;
  Footprint footprint_;
};

}  // namespace gridhall
