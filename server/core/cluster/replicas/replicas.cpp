#include "server/core/cluster/replicas/replicas.hpp"

namespace gridhall {

Replicas::Replicas(Rooms& rooms, Messenger& messenger) : rooms_(rooms), messenger_(messenger) {
  messenger.subscribe("seated", [this](const Json& notice) { take_seating(notice); });
}

std::vector<std::string> Replicas::followed_by(PlayerId player) const {
  std::vector<std::string> ids;
  if (!by_player_.contains(player)) return ids;
  for (const std::string& id : by_player_.at(player)) {
    if (!replicas_.at(id).ended()) ids.push_back(id);
  }
  return ids;
}

Replica& Replicas::follow(const std::string& id) {
  Replica& replica = find_or_add(id);
  if (!std::exchange(replica.listening, true)) messenger_.listen_to_session(id, true);
  return replica;
}

void Replicas::listen(bool wanted) {
  for (const auto& [id, replica] : replicas_) {
    if (replica.listening) messenger_.listen_to_session(id, wanted);
  }
}

void Replicas::drop_all() {
  while (!replicas_.empty()) drop(replicas_.begin()->second);
  early_seatings_.clear();
}

void Replicas::leave_behind(const Session& session) {
  Replica& replica = find_or_add(session.record.id);
  if (!replica.at) replica.at = progress_of(session.record);
  for (const PlayerId player : players_seated_in(session.record)) add_follower(replica, player, 0);
}

void Replicas::take_over(const Session& session) {
  Replica* replica = find(session.record.id);
  if (replica == nullptr) return;
  learn(*replica, session.record);
  drop(*replica);
}

void Replicas::advance(Replica& replica, const Progress& progress) {
  if (replica.at) rewind_if_failed(replica.id, *replica.at);
  replica.at = progress;
  replica.checked = rooms_.time.last_seen();
}

void Replicas::rewind_if_failed(const std::string& id, const Progress& progress) {
  rooms_.journal.if_failed([this, id, progress] {
    if (Replica* replica = find(id)) replica->at = progress;
  });
}

void Replicas::learn(Replica& replica, const Progress& progress, const Reading& reading) {
  const Progress known = replica.at.value_or(progress);
  if (progress.seq < known.seq) return;
  const bool missed_events = progress.seq > known.seq;
  const PlayerId unprompted = progress.turn > known.turn ? progress.mover : 0;
  if (missed_events) ++rooms_.metrics.gaps_repaired;
  if (missed_events || unprompted != 0) {
    for (Connection* connection : audience_of(replica)) {
      Presence& presence = rooms_.connections.edit(*connection);
      const std::int64_t had = std::max(known.seq, connection == reading.reader ? reading.seq : 0);
      if (progress.seq > had) presence.behind.try_emplace(replica.id, had);
      if (unprompted != 0 && connection->player() == unprompted)
        presence.prompts_owed.insert(replica.id);
      if (progress.ended) rooms_.connections.set_watching(*connection, replica.id, false);
    }
  }
  advance(replica, progress);
}

void Replicas::learn(Replica& replica, const SessionRecord& record, const Reading& reading) {
  keep_followers(replica, players_seated_in(record), record.seq);
  learn(replica, progress_of(record), reading);
}

void Replicas::seat(Replica& replica, PlayerId player, std::int64_t since) {
  if (replica.followers.contains(player)) return;
  add_follower(replica, player, since);
  rooms_.journal.if_failed([this, id = replica.id, player] {
    if (Replica* still_there = find(id)) unseat(*still_there, player);
  });

  const Progress& at = replica.at.value();
  for (const ConnectionId id : rooms_.connections.of(player)) {
    Presence& presence = rooms_.connections.edit(rooms_.connections[id]);
    const auto read = replica.readers.extract(id);
    const std::int64_t had = read ? std::max(since, read.mapped()) : since;
    if (at.seq > had && !presence.watching.contains(replica.id))
      presence.behind.try_emplace(replica.id, had);
    if (at.mover == player) presence.prompts_owed.insert(replica.id);
  }
}

void Replicas::note_reader(const Connection& connection, const std::string& id, std::int64_t seq) {
  const Session* own = rooms_.sessions.find(id);
  if (own != nullptr && own->ended() && own->record.seat_of(connection.player()))
    learn(find_or_add(id), own->record, {&connection, seq});
  Replica* replica = find(id);
  if (replica != nullptr && !replica->followers.contains(connection.player()) &&
      !connection.presence.watching.contains(id))
    replica->readers[connection.id] = seq;
}

void Replicas::unseat(Replica& replica, PlayerId player) {
  if (replica.followers.erase(player) == 0) return;
  std::set<std::string>& followed = by_player_.at(player);
  followed.erase(replica.id);
  if (followed.empty()) by_player_.erase(player);
}

void Replicas::keep_followers(Replica& replica, const std::vector<PlayerId>& seated,
                              std::int64_t seq) {
  for (const auto& [player, since] : std::map(replica.followers)) {
    if (since < seq && std::ranges::count(seated, player) == 0) unseat(replica, player);
  }
}

Replica& Replicas::find_or_add(const std::string& id) {
  Replica& replica = replicas_[id];
  replica.id = id;
  replica.used = rooms_.time.last_seen();
  return replica;
}

void Replicas::add_follower(Replica& replica, PlayerId player, std::int64_t since) {
  replica.followers[player] = since;
  by_player_[player].insert(replica.id);
}

void Replicas::drop(Replica& replica) {
  if (replica.listening) messenger_.listen_to_session(replica.id, false);
  while (!replica.followers.empty()) unseat(replica, replica.followers.begin()->first);
  replicas_.erase(replicas_.find(replica.id));
}

void Replicas::take_seating(const Json& notice) {
  const std::string& id = text_at(notice, "session");
  if (const Session* own = rooms_.sessions.find(id); own != nullptr && !own->ended()) return;
  const Progress before = notice.at("before");
  const bool arranged = notice.at("arranged");
  const Time now = rooms_.time.now();
  // By then a gateway has given up on its request.
  while (!early_seatings_.empty() && now > early_seatings_.front().noticed + 3 * lease_length)
    early_seatings_.pop_front();
  for (const PlayerId player : notice.at("players")) {
    if (!rooms_.connections.of(player).empty()) {
      seat_as_noticed(id, before, player, arranged);
    } else if (arranged) {
      early_seatings_.push_back({id, before, player, now});
    }
  }
}

void Replicas::seat_as_noticed(const std::string& id, const Progress& before, PlayerId player,
                               bool arranged) {
  Replica& replica = follow(id);
  const auto left = replica.leavers.find(player);
  const bool has_left_since = left != replica.leavers.end() && left->second > before.seq;
  if (has_left_since || replica.followers.contains(player)) return;
  learn(replica, before);
  seat(replica, player, before.seq);
  doubt(replica);
  if (arranged) rooms_.connections.make_current(player, id);
}

void Replicas::take_early_seatings(Connection& connection) {
  for (const auto& [id, before, player, noticed] : early_seatings_) {
    if (player != connection.player()) continue;
    const Session* own = rooms_.sessions.find(id);
    if (own == nullptr || own->ended()) {
      seat_as_noticed(id, before, player, true);
    } else {
      rooms_.connections.fall_behind(connection, id, before.seq, own->record.mover() == player);
      rooms_.connections.make_current(player, id);
    }
  }
}

}  // namespace gridhall
