#include "server/core/connections.hpp"

#include "protocol/text_form.hpp"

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
  if (key == Key{}) return;
  Connections::Group& group = groups[key];
  if (member) {
    group.insert(id);
  } else if (group.erase(id); group.empty()) {
    groups.erase(key);
  }
}

}  // namespace

Connection& Connections::add(ConnectionId id, std::string address) {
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

void Connections::send(Connection& connection, std::string_view bytes) {
  if (connection.phase >= Connection::Phase::closing) return;
  held_bytes(connection) += bytes;
}

void Connections::send_line(Connection& connection, std::string_view line) {
  if (connection.phase < Connection::Phase::closing)
    held_bytes(connection).append(line).push_back('\n');
}

std::string& Connections::held_bytes(Connection& connection) {
  constexpr std::size_t usual_size = 512;
  std::string& bytes = connection.held.bytes;
  if (bytes.empty()) {
    revisit(connection);
    bytes.reserve(usual_size);
  }
  return bytes;
}

void Connections::send_event(Connection& connection, const Members& event) {
  if (connection.form == Form::json) return send_line(connection, event.object());
  send(connection, event_text(event.parsed(), catalogue_));
}

void Connections::send_reply(Connection& connection, HeldOutput::Reply to, std::string_view command,
                             const Members& body, bool ok) {
  Members reply;
  reply.add("ok", ok);
  if (to.id.is_number_unsigned()) {
    reply.add("id", to.id.get<std::uint64_t>());
  } else if (!to.id.is_null()) {
    reply.add("id", to.id);
  }
  if (!to.session.empty()) reply.add("session", to.session);
  reply.add(body);
  std::string& bytes = held_bytes(connection);
  if (to.form == Form::json) {
    reply.append_to(bytes);
    bytes += '\n';
  } else {
    bytes += reply_text(command, reply.parsed(), catalogue_);
  }
  connection.held.replies.push_back(std::move(to));
}

void Connections::send_refusal(Connection& connection, HeldOutput::Reply to,
                               const Refusal& refusal) {
  send_reply(connection, std::move(to), "", Members(error_reply(refusal)), false);
}

void Connections::send_now(Connection& connection, std::string_view bytes) {
  if (bytes.empty() || connection.phase == Connection::Phase::closed) return;
  if (connection.unsent == 0) connection.last_progress = time_.now();
  connection.unsent += std::ssize(bytes);
  host_.write(connection.id, bytes);
}

void Connections::close_after_output(Connection& connection) {
  connection.phase = std::max(connection.phase, Connection::Phase::closing);
  revisit(connection);
}

void Connections::abort(Connection& connection) {
  connection.phase = Connection::Phase::closed;
  host_.abort(connection.id);
}

void Connections::revisit(Connection& connection) {
  if (!std::exchange(connection.held.listed, true)) with_held_.push_back(connection.id);
  journal_.schedule();
}

void Connections::seal() {
  with_sealed_.swap(with_held_);
  for (const ConnectionId id : with_sealed_) {
    if (Connection* connection = find(id)) std::swap(connection->sealed, connection->held);
  }
}

std::vector<Connection*> Connections::release() {
  std::vector<Connection*> released;
  released.reserve(with_sealed_.size());
  for (const ConnectionId id : with_sealed_) {
    Connection* connection = find(id);
    if (connection == nullptr) continue;
    released.push_back(connection);
    send_now(*connection, std::exchange(connection->sealed, {}).bytes);
    if (connection->phase == Connection::Phase::closing && !connection->call &&
        !connection->held.listed) {
      connection->phase = Connection::Phase::closed;
      host_.close(id);
    }
  }
  with_sealed_.clear();
  return released;
}

void Connections::take_back(const Refusal& refusal, bool maybe_stored) {
  Group concerned(with_held_.begin(), with_held_.end());
  concerned.insert(with_sealed_.begin(), with_sealed_.end());
  with_held_.clear();
  with_sealed_.clear();
  for (const ConnectionId id : concerned) {
    if (find(id) == nullptr) continue;
    Connection& connection = connections_.at(id);
    const HeldOutput older = std::exchange(connection.sealed, {});
    const HeldOutput newer = std::exchange(connection.held, {});
    revisit(connection);
    if (const auto& before =
            older.presence_before ? older.presence_before : newer.presence_before) {
      index(connection, false);
      connection.presence = std::move(*before);
      index(connection, true);
    }
    if (maybe_stored && (!older.bytes.empty() || older.presence_before)) {
      // Neither "done" nor "refused" would be known to be true, and dropped events may have
      // happened.
      connection.call.reset();
      close_after_output(connection);
      continue;
    }
    for (const HeldOutput* output : {&older, &newer}) {
      for (const HeldOutput::Reply& to : output->replies) {
        send_refusal(connection, to, refusal);
      }
    }
  }
  journal_.schedule();
}

void Connections::index(const Connection& connection, bool present) {
  set_member(by_player_, connection.player(), connection.id, present);
  if (present) seekers_.insert(connection.id);
  for (const std::string& session : connection.presence.watching) {
    set_member(by_session_, session, connection.id, present);
  }
}

}  // namespace gridhall
