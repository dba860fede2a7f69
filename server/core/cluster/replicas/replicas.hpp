#pragma once

#include <deque>

#include "server/core/cluster/peers/messenger.hpp"

namespace gridhall {

/// What this node's connections have been told of a session that it does not own.
struct Replica {
  std::string id;
  /// Empty until anything is known.
  std::optional<Progress> at;
  /// The seated players whose connections here get its events, each since some `seq`.
  std::map<PlayerId, std::int64_t> followers;
  /// The `seq` at which followers left, since the notice of their seating may come later.
  std::map<PlayerId, std::int64_t> leavers;
  /// The `seq` up to which connections outside the audience have read it, for the same reason.
  std::map<ConnectionId, std::int64_t> readers;
  /// Who owned it when last heard of, or 0.
  Fence owner = 0;
  bool listening = false;
  /// When it was last known to be up to date, and when it was last of use.
  Time checked;
  Time used;

  bool ended() const { return at && at->ended; }
};

/// How far one connection has got by reading the store, which may be past its replica.
struct Reading {
  const Connection* reader = nullptr;
  std::int64_t seq = 0;
};

/// Keeps connections in step with sessions that other nodes own. Whatever the bus does not bring,
/// they get from the store, as a slow reader does.
class Replicas {
 public:
  Replicas(Rooms& rooms, Messenger& messenger);

  Replica* find(const std::string& id) {
    const auto found = replicas_.find(id);
    return found == replicas_.end() ? nullptr : &found->second;
  }
  std::int64_t size() const { return std::ssize(replicas_); }
  /// The unfinished sessions that the player follows.
  std::vector<std::string> followed_by(PlayerId player) const;
  /// Valid until the next audience is asked for.
  const std::vector<Connection*>& audience_of(const Replica& replica) {
    return rooms_.connections.audience(replica.id, replica.followers,
                                       [](const auto& follower) { return follower.first; });
  }

  /// Has the session's news come here.
  Replica& follow(const std::string& id);
  /// Ends or begins again every subscription that `follow` has made.
  void listen(bool wanted);
  void drop_all();
  /// Leaves a replica in place of a session that this node no longer holds.
  void leave_behind(const Session& session);
  /// Turns the replica of a session that is now this node's, if it has one, into its audience.
  void take_over(const Session& session);

  /// Notes that the audience has been told this much, unless the round fails.
  void advance(Replica& replica, const Progress& progress);
  /// Puts a replica back to `progress` if the round fails.
  void rewind_if_failed(const std::string& id, const Progress& progress);
  /// Notes a stored point that the session has reached. The audience is owed what it has missed.
  void learn(Replica& replica, const Progress& progress, const Reading& reading = {});
  void learn(Replica& replica, const SessionRecord& record, const Reading& reading = {});

  /// Gives the player's connections the events after `since`, if they do not get them already.
  /// The replica must have reached that far.
  void seat(Replica& replica, PlayerId player, std::int64_t since);
  /// For a guest whom another node has just made, since the notice of a seat may outrun its answer.
  void take_early_seatings(Connection& connection);
  /// Keeps a later `seat` from giving the connection the events up to `seq` again.
  void note_reader(const Connection& connection, const std::string& id, std::int64_t seq);
  void unseat(Replica& replica, PlayerId player);
  /// Drops the followers who had no seat at `seq`.
  void keep_followers(Replica& replica, const std::vector<PlayerId>& seated, std::int64_t seq);

  // repair.cpp
  /// Has it compared with the store at once.
  void doubt(const Replica& replica) { doubted_.insert(replica.id); }
  /// Asks the store about replicas that are in doubt or have gone quiet, which is how a lost last
  /// message is noticed. Drops those that nobody needs.
  void repair();
  void failed() { repairing_ = false; }

 private:
  /// Of a player who had no connection here.
  struct EarlySeating {
    std::string session;
    Progress before;
    PlayerId player = 0;
    Time noticed;
  };

  Replica& find_or_add(const std::string& id);
  void add_follower(Replica& replica, PlayerId player, std::int64_t since);
  void drop(Replica& replica);
  void take_seating(const Json& notice);
  void seat_as_noticed(const std::string& id, const Progress& before, PlayerId player,
                       bool arranged);

  bool has_audience(Replica& replica);
  void sweep(std::map<std::string, std::int64_t>& seqs);

  Rooms& rooms_;
  Messenger& messenger_;
  std::map<std::string, Replica> replicas_;
  std::unordered_map<PlayerId, std::set<std::string>> by_player_;
  /// Some of these may have gone.
  std::set<std::string> doubted_;
  std::deque<EarlySeating> early_seatings_;
  bool repairing_ = false;
  Time next_sweep_;
  std::string last_swept_;
};

}  // namespace gridhall
