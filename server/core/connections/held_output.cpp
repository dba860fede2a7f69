// The part of `Connections` that holds output until the journal has stored what came before it.

#include "protocol/text/text_form.hpp"
#include "server/core/connections/connections.hpp"

namespace gridhall {
namespace {

constexpr std::size_t most_spare_outputs = 256;
constexpr std::size_t most_spare_bytes = 8192;

constexpr std::int64_t much_output = std::int64_t{16} * 1024;
constexpr Duration patience_for_memory{5'000};

}  // namespace

void write_reply(std::string& bytes, const HeldOutput::Reply& to, const Catalogue::Entry* command,
                 const Members& body, const Catalogue& catalogue) {
  Members reply;
  reply.add("ok", command != nullptr);
  if (to.id.is_number_unsigned()) {
    reply.add("id", to.id.get<std::uint64_t>());
  } else if (!to.id.is_null()) {
    reply.add("id", to.id);
  }
  if (!to.session.empty()) reply.add("session", to.session);

  if (to.form == Form::json) return reply.append_line(bytes, body);
  bytes += reply_text(command, reply.add(body).parsed(), catalogue);
}

void Connections::send(Connection& connection, std::string_view bytes) {
  if (connection.phase >= Connection::Phase::closing) return;
  held(connection).bytes += bytes;
  events_held_ += bytes.size();
}

void Connections::send_line(Connection& connection, std::string_view line) {
  send(connection, line);
  send(connection, "\n");
}

HeldOutput& Connections::begin_holding(Connection& connection) {
  with_held_.push_back(connection.id);
  journal_.schedule();
  if (spare_.empty()) return *(connection.held = std::make_unique<HeldOutput>());
  connection.held = std::move(spare_.back());
  spare_.pop_back();
  return *connection.held;
}

void Connections::recycle(std::unique_ptr<HeldOutput> output) {
  if (spare_.size() == most_spare_outputs || output->bytes.capacity() > most_spare_bytes) return;
  *output = {std::move(output->bytes), std::move(output->replies)};
  output->bytes.clear();
  output->replies.clear();
  spare_.push_back(std::move(output));
}

void Connections::send_event(Connection& connection, const Members& event) {
  if (connection.form == Form::json) return send_line(connection, event.object());
  send(connection, event_text(event.parsed(), runtime_.catalogue));
}

void Connections::send_written(Connection& connection, std::string_view line) {
  if (connection.form == Form::json) return send_line(connection, line);
  if (last_told_.first != line)
    last_told_ = {std::string(line), event_text(Json::parse(line), runtime_.catalogue)};
  send(connection, last_told_.second);
}

void Connections::relay_reply(Connection& connection, const HeldOutput::Reply& to,
                              std::string_view bytes, bool stored) {
  HeldOutput& output = held(connection);
  output.bytes += bytes;
  output.replies.push_back(to);
  output.irrevocable |= stored;
}

void Connections::send_reply(Connection& connection, HeldOutput::Reply to,
                             const Catalogue::Entry* command, const Members& body) {
  HeldOutput& output = held(connection);
  write_reply(output.bytes, to, command, body, runtime_.catalogue);
  output.replies.push_back(std::move(to));
}

void Connections::send_refusal(Connection& connection, const HeldOutput::Reply& to,
                               const Refusal& refusal) {
  ++runtime_.metrics.errors[refusal.code().name];
  send_reply(connection, to, nullptr, Members(error_reply(refusal)));
}

void Connections::send_now(Connection& connection, std::string_view bytes) {
  hand_over(connection, bytes, true);
}

void Connections::note_unsent(Connection& connection, std::int64_t bytes) {
  if (connection.unsent == 0) connection.last_progress = runtime_.time.last_seen();
  connection.unsent += bytes;
  unsent_ += bytes;
}

void Connections::hand_over(Connection& connection, std::string_view bytes, bool urgent) {
  if (connection.phase == Connection::Phase::closed) return;
  note_unsent(connection, std::ssize(bytes));
  const ConnectionId id = connection.id;
  if (const auto earlier = postponed_.find(id); earlier != postponed_.end()) {
    earlier->second += bytes;
    if (urgent) runtime_.host.write(id, postponed_.extract(earlier).mapped());
    return;
  }
  if (bytes.empty()) return;
  if (urgent || runtime_.scheduler.has_time("events")) return runtime_.host.write(id, bytes);

  // Each write is a system call, and one event may have thousands of watchers.
  postponed_[id] = bytes;
  runtime_.scheduler.postpone({"events"}, [this, id] {
    if (postponed_.contains(id)) hand_over(connections_.at(id), "", true);
  });
}

void Connections::close_after_output(Connection& connection) {
  connection.phase = std::max(connection.phase, Connection::Phase::closing);
  revisit(connection);
}

void Connections::drop_stalled(bool memory_wanted) {
  std::erase_if(forwarded_, [](const auto& entry) { return entry.second.second.expired(); });
  const Settings& settings = runtime_.settings;
  const Time now = runtime_.time.now();
  for (auto& [id, connection] : connections_) {
    const bool in_the_way = memory_wanted && connection.unsent > much_output;
    const Duration patience =
        std::min(settings.stall.value, in_the_way ? patience_for_memory : Duration::max());
    const bool is_outside = !settings.access_key.empty() && !connection.presence.admitted &&
                            !connection.is_operator && !connection.is_worker;
    // Even if it is closed, as the host then waits for its output to be read.
    if (connection.unsent > 0 && now >= connection.last_progress + patience) {
      abort(connection);
    } else if (is_outside && !connection.call && connection.phase < Connection::Phase::closing &&
               now >= connection.opened + settings.hello.value) {
      send_event(connection,
                 Json{{"event", "closing"}, {"message", "No access key was given in time."}});
      close_after_output(connection);
    }
  }
}

void Connections::seal() {
  events_held_ = 0;
  for (const ConnectionId id : with_held_) {
    Connection* connection = find(id);
    if (connection == nullptr) continue;
    connection->sealed = connection->bytes_held();
    sealed_.emplace_back(id, std::move(connection->held));
  }
  with_held_.clear();
}

std::vector<Connection*> Connections::release() {
  std::vector<Connection*> released;
  released.reserve(sealed_.size());
  const Time now = runtime_.time.now();
  for (auto& [id, output] : sealed_) {
    Connection* connection = find(id);
    if (connection == nullptr) continue;
    released.push_back(connection);
    for (const HeldOutput::Reply& reply : output->replies) {
      if (reply.arrived) runtime_.metrics.replies.add(now - *reply.arrived);
    }
    connection->sealed = 0;
    const bool is_last =
        connection->phase == Connection::Phase::closing && !connection->call && !connection->held;
    hand_over(*connection, output->bytes, is_last || output->prompts || !output->replies.empty());
    recycle(std::move(output));
    if (is_last) {
      connection->phase = Connection::Phase::closed;
      runtime_.host.close(id);
    }
  }
  sealed_.clear();
  return released;
}

void Connections::take_back(const Refusal& refusal, bool maybe_stored) {
  std::map<ConnectionId, HeldOutput> concerned;
  for (auto& [id, output] : std::exchange(sealed_, {})) concerned[id] = std::move(*output);
  for (const ConnectionId id : std::exchange(with_held_, {})) concerned.try_emplace(id);
  for (const auto& [id, older] : concerned) {
    if (find(id) == nullptr) continue;
    Connection& connection = connections_.at(id);
    const HeldOutput newer =
        connection.held ? std::move(*std::exchange(connection.held, {})) : HeldOutput();
    connection.sealed = 0;
    revisit(connection);
    if (const auto& before =
            older.presence_before ? older.presence_before : newer.presence_before) {
      index(connection, false);
      connection.presence = std::move(*before);
      index(connection, true);
    }
    if ((maybe_stored && (!older.bytes.empty() || older.presence_before)) || older.irrevocable ||
        newer.irrevocable) {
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

}  // namespace gridhall
