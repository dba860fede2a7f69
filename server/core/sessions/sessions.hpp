#pragma once

#include <set>
#include <unordered_map>

#include "server/core/bots/analyses.hpp"
#include "server/core/journal/serials.hpp"
#include "server/core/sessions/sharing.hpp"
#include "server/core/table/session.hpp"

namespace gridhall {

/// The store keeps all games' assets together.
inline std::string stored_asset_id(std::string_view game, const std::string& id) {
  return std::string(game) + '/' + id;
}

/// The other way: the game, and its own id for the asset.
inline std::pair<std::string, std::string> parts_of_asset_id(const std::string& stored) {
  const std::size_t slash = stored.find('/');
  return {stored.substr(0, slash), stored.substr(slash + 1)};
}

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

  Sessions(Runtime& runtime, Serials& serials, const Analyses& analyses,
           const RemoteHoldings& remote)
      : runtime_(runtime), serials_(serials), analyses_(analyses), remote_(remote) {}

  Session* find(const std::string& id);
  const Involvement& of(PlayerId player) const;
  /// Those that keep a seat for the player. Others make them, so they count against no limit.
  const std::set<std::string>& inviting(PlayerId player) const;
  /// These two count every node's. The first is of unfinished sessions.
  std::int64_t count_of(PlayerId player) const;
  Holdings held_by(PlayerId player) const;
  std::int64_t unfinished() const { return unfinished_; }
  Footprint footprint() const { return footprint_; }

  /// Refuses if the session would take the server, or its creator, past a limit.
  void check_room_for(const SessionRecord& record, PlayerId creator) const;
  /// Refuses if a session of this creator's may not have so many more pieces.
  void check_room_for_pieces(std::int64_t more, PlayerId creator) const;
  /// A player's games with built-in bots and analyses share a limit.
  void check_room_for_bot_work(PlayerId player) const;
  /// Gives a new session its id and opens it. Its first news is left for the caller to publish.
  Session& create(SessionRecord record, std::unique_ptr<Game> game);
  /// A stored session, without its game.
  Session& add(SessionRecord record);
  /// Forgets an unfinished session that is saved.
  void release(Session& session);
  void clear();

  /// Brings the indexes up to date after a change, and marks the session for saving.
  void note_change(Session& session);
  /// After a player takes or gives up a seat.
  void note_seat(const Session& session, PlayerId player);
  /// The sessions changed since the last round began.
  const std::vector<Session*>& unsaved() const { return unsaved_; }
  /// Puts their rows in the batch.
  void seal(Batch& batch);

  /// When its game is due to leave memory.
  Time unload_time(const Session& session) const;
  /// Only an ended session.
  void remove(Session& session);

  /// Sets the session's alarm, unless it already has an earlier one.
  void set_alarm(Session& session, Time time);
  /// A session whose alarm is due, with that alarm cleared; null if there is none.
  Session* take_due(Time now);
  void wake_for_next_alarm();

  auto begin() { return sessions_.begin(); }
  auto end() { return sessions_.end(); }

 private:
  struct RingsEarlier {
    bool operator()(const Session* one, const Session* other) const {
      return std::tie(one->timing.alarm, one->record.id) <
             std::tie(other->timing.alarm, other->record.id);
    }
  };

  void count(const Session& session, int sign);
  void note_if_unplayed(Session& session);
  void involve(const Session& session, PlayerId player, bool involved);
  void set_invited(const Session& session, PlayerId player, bool invited);

  Runtime& runtime_;
  Serials& serials_;
  const Analyses& analyses_;
  const RemoteHoldings& remote_;
  std::unordered_map<std::string, Session> sessions_;
  /// A request looks its session up several times.
  Session* last_found_ = nullptr;
  std::unordered_map<PlayerId, Involvement> by_player_;
  std::unordered_map<PlayerId, std::set<std::string>> by_invitee_;
  std::vector<Session*> unsaved_;
  std::set<Session*, RingsEarlier> alarms_;
  std::int64_t unfinished_ = 0;
  std::int64_t bot_only_ = 0;
  std::int64_t unplayed_ = 0;
  Footprint footprint_;
};

}  // namespace gridhall
