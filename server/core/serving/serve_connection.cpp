#include "server/core/serving/serve_connection.hpp"

#include "protocol/catalogue/session_commands.hpp"
#include "protocol/text/help.hpp"
#include "server/core/serving/dispatch.hpp"

namespace gridhall {
namespace {

using Phase = Connection::Phase;

// A connection's share of one round. Past either, its requests wait while others have their turn.
constexpr std::size_t requests_in_a_round = 64;
constexpr std::int64_t bytes_in_a_round = std::int64_t{32} * 1024;

bool may_take_request(const Rooms& rooms, const Connection& connection) {
  return connection.phase < Phase::closing && !connection.call &&
         rooms.connections.has_room(connection) &&
         connection.replies_held() < requests_in_a_round &&
         connection.bytes_held() < bytes_in_a_round;
}

bool expects_more(const Connection& connection) {
  return !connection.presence.watching.empty() || connection.is_owed_events();
}

/// If there is none, the connection is served again when there is.
bool has_time_for(Rooms& rooms, Connection& connection, std::string_view kind) {
  if (rooms.scheduler.has_time(kind)) return true;
  if (std::exchange(connection.postponed, true)) return false;
  rooms.scheduler.postpone({kind, connection.player()}, [&rooms, id = connection.id] {
    Connection* still_open = rooms.connections.find(id);
    if (still_open == nullptr) return;
    still_open->postponed = false;
    serve(rooms, *still_open, true);
  });
  return false;
}

/// A lone short line is read however busy the core is, since only its command tells its turn. After
/// it, looking at the time for each short line would cost a good part of reading it.
bool has_much_to_read(const Connection& connection) {
  constexpr std::size_t short_line = 1024;
  constexpr std::size_t lines_between_looks = 8;
  const bool is_due = connection.replies_held() % lines_between_looks == 1;
  return connection.input.size() > (is_due ? 0 : short_line);
}

void await_input(Rooms& rooms, Connection& connection) {
  if (connection.phase == Phase::open) {
    rooms.connections.read_more(connection);
  } else if (!expects_more(connection) && !rooms.analyses.has_one(connection)) {
    rooms.connections.close_after_output(connection);
  }
}

}  // namespace

void greet(Rooms& rooms, Connection& connection) {
  try {
    rooms.connections.make_room_for(connection);
  } catch (const Refusal& refusal) {
    rooms.connections.send_refusal(connection, {}, refusal);
    return rooms.connections.close_after_output(connection);
  }
  const Json welcome{
      {"event", "welcome"},
      {"protocol", protocol_version},
      {"message", welcome_message(rooms.catalogue, !rooms.settings.access_key.empty())}};
  rooms.connections.send_now(connection, to_line(welcome) + '\n');
  serve(rooms, connection);
}

void serve(Rooms& rooms, Connection& connection, bool is_its_turn) {
  if (connection.is_owed_events() && (is_its_turn || has_time_for(rooms, connection, "catch up")))
    rooms.catch_up.go_on(connection);
  rooms.analyses.go_on(connection);
  while (may_take_request(rooms, connection)) {
    if (!is_its_turn && has_much_to_read(connection) && !has_time_for(rooms, connection, "read"))
      return;
    const std::optional<Line> line = connection.input.next();
    if (!line) return await_input(rooms, connection);
    if (!std::exchange(connection.has_spoken, true) && is_http_request(*line)) {
      return rooms.connections.close_after_output(connection);
    }
    dispatch(rooms, connection, *line);
  }
}

}  // namespace gridhall
