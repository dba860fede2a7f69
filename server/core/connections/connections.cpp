#include "server/core/connections/connections.hpp"

namespace gridhall {
namespace {

template <typename Key, typename Group>
const Group& group_at(const std::unordered_map<Key, Group>& groups, const Key& key) {
  static const Group none;
  const auto found = groups.find(key);
  return found == groups.end() ? none : found->second;
}

template <typename Key, typename Group>
void set_member(std::unordered_map<Key, Group>& groups, const Key& key, ConnectionId id,
                bool member) {
  if (key == Key{} || id == 0) return;
  Group& group = groups[key];
  if (member) {
    group.insert(id);
  } else if (group.erase(id); group.empty()) {
    groups.erase(key);
  }
}

}  // namespace

Connection& Connections::add(ConnectionId id, std::string address) {
  ++runtime_.metrics.connections_opened;
  set_member(by_address_, address, id, true);
  return connections_[id] = {
             .id = id, .address = std::move(address), .opened = runtime_.time.now()};
}

void Connections::remove(Connection& connection) {
  const ConnectionId id = connection.id;
  index(connection, false);

  set_member(by_address_, connection.address, id, false);
  unsent_ -= connection.unsent;
  postponed_.erase(id);
  last_used_ = nullptr;
  connections_.erase(id);
}

void Connections::make_room_for(const Connection& newcomer) {
  const Limit& limit = runtime_.settings.connections;
  if (size() <= limit.value) return;
  const auto count = [](const auto& address) { return address.second.size(); };
  const Group& most = std::ranges::max_element(by_address_, {}, count)->second;
  const std::int64_t own = std::ssize(group_at(by_address_, newcomer.address));
  if (std::ssize(most) <= own + limit.value / 10) return limit.check(size());
  abort(connections_.at(*most.rbegin()));
}

void Connections::abort(Connection& connection) {
  connection.phase = Connection::Phase::closed;
  set_member(by_address_, connection.address, connection.id, false);
  runtime_.host.abort(connection.id);
}

bool Connections::is_serving(PlayerId player, Time time) const {
  for (auto [next, end] = forwarded_.equal_range(player); next != end; ++next) {
    if (next->second.first < time && !next->second.second.expired()) return true;
  }
  return std::ranges::any_of(of(player), [&](ConnectionId id) {
    const Connection& connection = connections_.at(id);
    const bool has_requests =
        connection.call || (!connection.reading && connection.input.size() > 0);
    return has_requests && connection.input_arrived < time &&
           connection.phase < Connection::Phase::closing && has_room(connection);
  });
}

Connection& Connections::received(ConnectionId id, std::string_view bytes) {
  Connection& sender = (*this)[id];
  sender.reading = false;
  sender.input_arrived = runtime_.time.now();
  sender.input.append(bytes);
  return sender;
}

Connection& Connections::input_ended(ConnectionId id) {
  // The last line needs no newline of its own.
  Connection& sender = received(id, "\n");
  sender.phase = std::max(sender.phase, Connection::Phase::input_ended);
  return sender;
}

Connection& Connections::wrote(ConnectionId id, std::size_t bytes) {
  Connection& reader = connections_.at(id);
  note_unsent(reader, -static_cast<std::int64_t>(bytes));
  if (reader.unsent > 0) reader.last_progress = runtime_.time.now();
  return reader;
}

void Connections::read_more(Connection& connection) {
  if (!std::exchange(connection.reading, true)) runtime_.host.read(connection.id);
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

const Connections::Watchers& Connections::watching(const std::string& session) const {
  return group_at(by_session_, session);
}

void Connections::add_to_audience(ConnectionId id) {
  Connection& connection = (*this)[id];
  if (std::exchange(connection.last_broadcast, broadcasts_) != broadcasts_)
    audience_.push_back(&connection);
}

Presence& Connections::edit(Connection& connection) {
  std::unique_ptr<Presence>& before = held(connection).presence_before;
  if (!before) before = std::make_unique<Presence>(connection.presence);
  return connection.presence;
}

void Connections::set_player(Connection& connection, const PlayerRow& player,
                             const std::string& token) {
  Presence& presence = edit(connection);
  set_member(by_player_, presence.player.id, connection.id, false);
  set_member(by_player_, player.id, connection.id, true);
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

void Connections::make_current(PlayerId player, const std::string& session) {
  for (const ConnectionId id : of(player)) edit(connections_.at(id)).current = session;
}

void Connections::fall_behind(Connection& connection, const std::string& session, std::int64_t seq,
                              bool prompted) {
  if (!prompted && connection.presence.behind.contains(session)) return;
  Presence& presence = edit(connection);
  presence.behind.try_emplace(session, seq);
  if (prompted) presence.prompts_owed.insert(session);
}

void Connections::settle_prompt(Connection& connection, const std::string& session) {
  held(connection).prompts = true;
  if (connection.presence.prompts_owed.contains(session))
    edit(connection).prompts_owed.erase(session);
}

void Connections::index(const Connection& connection, bool present) {
  set_member(by_player_, connection.player(), connection.id, present);
  for (const std::string& session : connection.presence.watching) {
    set_member(by_session_, session, connection.id, present);
  }
}

}  // namespace gridhall
