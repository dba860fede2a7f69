#pragma once

#include "server/core/contests/arranger.hpp"
#include "server/core/contests/seeks/tables.hpp"

namespace gridhall {

/// The seeks of this node's connections, and the games that come of them.
class Matchmaker {
 public:
  /// Tells one seeker of their game, with this `matched` event.
  using Tell = std::function<void(const Seeker&, const Json& event)>;

  Matchmaker(Runtime& runtime, Journal& journal, Connections& connections, Players& players,
             Sessions& sessions, RemoteSessions& remote, Referee& referee, Arranger& arranger);

  const std::vector<Seek>& seeks_of(const Connection& connection) const;
  /// Refuses if one more would pass a limit.
  void check_room_for_seek(const Connection& connection) const;
  void add(const Connection& connection, Seek::Wish wish);
  void cancel_all(ConnectionId connection);
  /// After a failed commit, which drops the reads under way.
  void failed() { reading_.clear(); }

  /// Starts a game for each group of seeks here that now suit each other.
  void match();
  /// Has the core woken shortly. A moment's wait lets one pass serve a crowd that arrives together.
  void match_soon() { runtime_.time.wake_by(runtime_.time.now() + Duration(10)); }

  // The steps of that, for when other nodes have seekers too.
  /// False while a pass would take more than a tenth of the thread, given how long the last took.
  bool may_begin_pass();
  /// Of one player's seeks for the same game, only the first few.
  std::vector<Seeker> ready_seekers();
  bool still_seeks(const Seeker& seeker);
  /// False if a limit is reached, and they must wait until some game ends.
  bool start_game(const Table& table, const Tell& tell);
  void tell_of_match(ConnectionId connection, std::int64_t seek_id, const Json& event);

 private:
  std::vector<Seek>& edit(ConnectionId connection);
  void renew(const Connection& connection);
  void read_ratings(const Connection& connection);
  bool is_at_limit(PlayerId player) const;
  bool is_unfinished(const std::string& session);

  Runtime& runtime_;
  Journal& journal_;
  Connections& connections_;
  Sessions& sessions_;
  RemoteSessions& remote_;
  Referee& referee_;
  Arranger& arranger_;
  /// May also hold empty lists, and those of connections that have closed.
  std::map<ConnectionId, std::vector<Seek>> seeks_;
  /// Counts too any that have gone since the last pass.
  std::int64_t total_ = 0;
  Time next_pass_;
  /// The connections whose ratings are being read.
  std::set<ConnectionId> reading_;
};

}  // namespace gridhall
