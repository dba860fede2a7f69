#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "server/core/connections/connection.hpp"
#include "server/core/journal/journal.hpp"
#include "server/core/runtime/runtime.hpp"

namespace gridhall {

/// A reply as its connection is to get it. `body` lacks `ok`, `id` and `session`, and `command` is
/// null for a refusal. Any thread may write one.
void write_reply(std::string& bytes, const HeldOutput::Reply& to, const Catalogue::Entry* command,
                 const Members& body, const Catalogue& catalogue);

/// The open connections, found by id, by player or by watched session. All output passes through
/// here and is held until the journal has stored everything that came before it.
class Connections {
 public:
  /// Small, since most hold one. Thousands leave it quickly only if the latest go first.
  using Group = boost::container::flat_set<ConnectionId>;
  using Watchers = std::set<ConnectionId>;

  Connections(Runtime& runtime, Journal& journal) : runtime_(runtime), journal_(journal) {}

  Connection& add(ConnectionId id, std::string address);
  void remove(Connection& connection);
  /// Refuses a new connection that is past the limit, unless one can be taken from an address that
  /// has far more than its share.
  void make_room_for(const Connection& newcomer);
  // What the host reports. Each returns the connection.
  Connection& received(ConnectionId id, std::string_view bytes);
  Connection& input_ended(ConnectionId id);
  Connection& wrote(ConnectionId id, std::size_t bytes);
  /// Asks the host for more input, unless that has been done.
  void read_more(Connection& connection);

  Connection* find(ConnectionId id);
  Connection& operator[](ConnectionId id) {
    if (last_used_ == nullptr || last_used_->id != id) last_used_ = &connections_.at(id);
    return *last_used_;
  }
  std::int64_t size() const { return std::ssize(connections_); }
  auto begin() { return connections_.begin(); }
  auto end() { return connections_.end(); }

  const Group& of(PlayerId player) const;
  /// Whether the player has a connection that is not closing.
  bool is_connected(PlayerId player) const;
  const Watchers& watching(const std::string& session) const;
  /// Every connection of a member's player or of a watcher, once each. Valid until the next call.
  template <typename Range, typename PlayerOf>
  const std::vector<Connection*>& audience(const std::string& watched, const Range& members,
                                           PlayerOf player_of) {
    audience_.clear();
    ++broadcasts_;
    for (const auto& member : members) {
      for (const ConnectionId id : of(player_of(member))) add_to_audience(id);
    }
    for (const ConnectionId id : watching(watched)) add_to_audience(id);
    return audience_;
  }

  /// For the parts of a presence that are not indexed. The change can be taken back.
  Presence& edit(Connection& connection);
  void set_player(Connection& connection, const PlayerRow& player, const std::string& token);
  void set_watching(Connection& connection, const std::string& session, bool watching);
  /// Makes the session the one that the player's requests mean when they name none.
  void make_current(PlayerId player, const std::string& session);

  /// Whether more may be queued for a connection now. One that is full misses nothing: its
  /// requests wait, and its events come from the store later.
  bool has_room(const Connection& connection) const {
    constexpr std::int64_t guaranteed = std::int64_t{16} * 1024;
    const std::int64_t queued = connection.queued();
    return queued < runtime_.settings.queued_bytes.value && (queued < guaranteed || has_memory());
  }
  /// Whether there is memory to spare for output.
  bool has_memory() const { return unsent_ < runtime_.settings.all_queued_bytes.value; }
  /// Whether some request that the player had sent by `time` has yet to be answered, through no
  /// fault of theirs.
  bool is_serving(PlayerId player, Time time) const;
  /// Has that count a proxy's request too.
  void note_forwarded(const Connection& proxy) {
    forwarded_.emplace(proxy.player(), std::pair(proxy.input_arrived, proxy.call));
  }
  /// Whether a connection can be sent a session's latest news now.
  bool can_keep_up(const Connection& connection, const std::string& session, bool is_cause,
                   bool prompted) const {
    // A long event for a large audience is mostly left to be caught up with.
    constexpr std::size_t most_in_a_round = std::size_t{16} << 20;
    return !connection.presence.behind.contains(session) &&
           (is_cause || (has_room(connection) && (prompted || events_held_ < most_in_a_round)));
  }
  /// Leaves a connection to get the events after `seq` from the store.
  void fall_behind(Connection& connection, const std::string& session, std::int64_t seq,
                   bool prompted = false);
  /// Notes that the connection is getting the session's `turn` event.
  void settle_prompt(Connection& connection, const std::string& session);

  /// `bytes` are whole lines in the connection's form.
  void send(Connection& connection, std::string_view bytes);
  void send_line(Connection& connection, std::string_view line);
  void send_event(Connection& connection, const Members& event);
  void send_event(Connection& connection, const Json& event) {
    send_event(connection, Members(event));
  }
  /// An event that is already a line of JSON.
  void send_written(Connection& connection, std::string_view line);
  /// A reply that a worker or another node wrote.
  void relay_reply(Connection& connection, const HeldOutput::Reply& to, std::string_view bytes,
                   bool stored);
  void send_reply(Connection& connection, HeldOutput::Reply to, const Catalogue::Entry* command,
                  const Members& body);
  void send_refusal(Connection& connection, const HeldOutput::Reply& to, const Refusal& refusal);
  /// For output that depends on nothing stored, with nothing held before it.
  void send_now(Connection& connection, std::string_view bytes);

  void close_after_output(Connection& connection);
  /// Drops those that have left their output unread for too long, or have not got past the access
  /// key. When memory is `wanted`, those that hold much of it are given less time.
  void drop_stalled(bool memory_wanted);
  /// Has the connection looked at again after the next round.
  void revisit(Connection& connection) { held(connection); }

  // The three outcomes of the journal's rounds.
  void seal();
  /// Returns the connections that may now be able to go on.
  std::vector<Connection*> release();
  /// Drops held events, turns held replies into `refusal`, and restores presences.
  void take_back(const Refusal& refusal, bool maybe_stored);

 private:
  void abort(Connection& connection);
  void note_unsent(Connection& connection, std::int64_t bytes);
  /// Gives released output to the host, at once if it is `urgent`, and otherwise when there is
  /// time.
  void hand_over(Connection& connection, std::string_view bytes, bool urgent);
  void add_to_audience(ConnectionId id);
  /// Puts the connection in the next round.
  HeldOutput& held(Connection& connection) {
    return connection.held ? *connection.held : begin_holding(connection);
  }
  HeldOutput& begin_holding(Connection& connection);
  void recycle(std::unique_ptr<HeldOutput> output);
  void index(const Connection& connection, bool present);

  Runtime& runtime_;
  Journal& journal_;
  std::unordered_map<ConnectionId, Connection> connections_;
  /// A request looks its connection up several times.
  Connection* last_used_ = nullptr;
  std::unordered_map<PlayerId, Group> by_player_;
  std::unordered_map<std::string, Watchers> by_session_;
  std::unordered_map<std::string, Group> by_address_;
  /// Released output that the host has yet to be given.
  std::unordered_map<ConnectionId, std::string> postponed_;
  std::int64_t unsent_ = 0;
  /// Their bytes, since the last round began.
  std::size_t events_held_ = 0;
  /// With when each arrived. May also hold some that have been answered.
  std::multimap<PlayerId, std::pair<Time, std::weak_ptr<OpenRequest>>> forwarded_;
  /// The latest event that was put into text, since a crowd may be about to get it.
  std::pair<std::string, std::string> last_told_;
  /// These two may also hold some that have closed.
  std::vector<ConnectionId> with_held_;
  std::vector<std::pair<ConnectionId, std::unique_ptr<HeldOutput>>> sealed_;
  /// Emptied, with their room. The last to be used are still in the cache.
  std::vector<std::unique_ptr<HeldOutput>> spare_;
  std::vector<Connection*> audience_;
  std::uint64_t broadcasts_ = 0;
};

}  // namespace gridhall
