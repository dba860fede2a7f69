#include "server/core/connections.hpp"

namespace gridhall {
namespace {

template <typename Key>
using Groups = std::unordered_map<Key, Connections::Group>;

template <typename Key>
const Connections::Group& group_at(const Groups<Key>& groups, const Key& key) {
  static const Connections::Group none;
  const auto found = groups.find(key);
  return found == groups.end() ? none : found->second;
}

template <typename Key>
void set_member(Groups<Key>& groups, const Key& key, ConnectionId id, bool member) {
  if (key == Key{} || id == 0) return;
  Connections::Group& group = groups[key];
  if (member) {
    group.insert(id);
  } else if (group.erase(id); group.empty()) {
    groups.erase(key);
  }
}

}  // namespace

Connection& Connections::add(ConnectionId id, std::string address) {
  ++metrics_.connections_opened;
  return connections_[id] = {.id = id, .address = std::move(address)};
}

void Connections::remove(Connection& connection) {
  const ConnectionId id = connection.id;
  index(connection, false);

  connections_.erase(id);
}

Connection* Connections::find(ConnectionId id) {
  const auto found = connections_.find(id);
  return found == connections_.end() ? nullptr : &found->second;
}

const Connections::Group& Connections::of(PlayerId player) const {
  return group_at(by_player_, player);
}

bool Connections::is_connected(PlayerId player) const {
  return std::ranges::any_of(of(player), [this](ConnectionId id) {
    return connections_.at(id).phase < Connection::Phase::closing;
  });
}

const Connections::Group& Connections::watching(const std::string& session) const {
  return group_at(by_session_, session);
}

void Connections::add_to_audience(const Group& group) {
  for (const ConnectionId id : group) {
    Connection& connection = connections_.at(id);
    if (std::exchange(connection.last_broadcast, broadcasts_) != broadcasts_)
      audience_.push_back(&connection);
  }
}

std::vector<Connection*> Connections::seekers() {
  std::erase_if(seekers_, [this](ConnectionId id) {
    const Connection* connection = find(id);
    return connection == nullptr || connection->presence.seeks.empty() ||
           connection->phase != Connection::Phase::open;
  });
  std::vector<Connection*> found;
  for (const ConnectionId id : seekers_) found.push_back(find(id));
  return found;
}

Presence& Connections::edit(Connection& connection) {
  if (!connection.held.presence_before) {
    connection.held.presence_before = std::make_unique<Presence>(connection.presence);
    revisit(connection);
  }
  return connection.presence;
}

void Connections::set_player(Connection& connection, const PlayerRow& player,
                             const std::string& token) {
  Presence& presence = edit(connection);
  set_member(by_player_, presence.player.id, connection.id, false);
  set_member(by_player_, player.id, connection.id, true);
  if (presence.player.id != player.id) presence.seeks.clear();
  presence.player = player;
  presence.token = token;
}

void Connections::set_watching(Connection& connection, const std::string& session, bool watching) {
  if (connection.presence.watching.contains(session) == watching) return;
  set_member(by_session_, session, connection.id, watching);
  if (watching) {
    edit(connection).watching.insert(session);
  } else {
    edit(connection).watching.erase(session);
  }
}

void Connections::add_seek(Connection& connection, Seek seek) {
  edit(connection).seeks.push_back(std::move(seek));
  seekers_.insert(connection.id);
}

void Connections::index(const Connection& connection, bool present) {
  set_member(by_player_, connection.player(), connection.id, present);
  if (present) seekers_.insert(connection.id);
  for (const std::string& session : connection.presence.watching) {
    set_member(by_session_, session, connection.id, present);
  }
}

}  // namespace gridhall
