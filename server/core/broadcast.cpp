#include "server/core/broadcast.hpp"

#include "protocol/text_form.hpp"
#include "server/core/contests/director.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/session_view.hpp"

namespace gridhall {
namespace {

/// One publication. Each form of it is made once, however many get it.
class Broadcast {
 public:
  Broadcast(Hall& hall, Session& session)
      : hall_(hall),
        session_(session),
        news_(std::exchange(session.news, {})),
        prompting_(std::exchange(session.prompt_due, false) ? session.record.mover() : 0) {}

  void write_to_journal() {
    std::int64_t seq = seq_before();
    for (const News& item : news_) {
      EventRow row{session_.record.id, ++seq, to_line(item.event)};
      if (!item.secrets.empty()) row.secrets = to_line(item.secrets);
      if (!item.receipt.is_null()) {
        row.turn = int_at(item.event, "turn");
        row.receipt = to_line(item.receipt);
      }
      json_.append(row.line).push_back('\n');
      hall_.journal.batch().events.push_back(std::move(row));
    }
  }

  void deliver(Connection& connection, bool is_cause) {
    const std::string& id = session_.record.id;
    const bool prompted = prompting_ != 0 && connection.player() == prompting_;
    if (connection.presence.behind.contains(id) || !(is_cause || has_room(hall_, connection))) {
      Presence& presence = hall_.connections.edit(connection);
      presence.behind.try_emplace(id, seq_before());
      if (prompted) presence.prompts_owed.insert(id);
      return;
    }
    hall_.connections.send(connection, connection.form == Form::json ? json_ : text());
    if (prompted) {
      if (connection.presence.prompts_owed.contains(id)) {
        hall_.connections.edit(connection).prompts_owed.erase(id);
      }
      hall_.connections.send_event(connection, prompt_of(session_, hall_.time.now()));
    } else if (connection.form == Form::text) {
      draw_for(connection, is_cause);
    }
  }

 private:
  std::int64_t seq_before() const { return session_.record.seq - std::ssize(news_); }

  const std::string& text() {
    if (!text_.empty()) return text_;
    for (const News& item : news_) text_ += event_text(item.event, hall_.catalogue);
    return text_;
  }

  /// People get the board with each prompt; this draws it for those who get none.
  void draw_for(Connection& connection, bool is_cause) {
    const SessionRecord& record = session_.record;
    const std::string& first = text_at(news_.front().event, "event");
    if (first == "joined" || first == "left" || session_.ended()) return;
    if (!record.has_turns && is_cause) {
      // The event says where the move was, which picks the part of a large grid to show.
      hall_.connections.send(connection, drawing(connection.player(), news_.front().event));
    } else if (record.has_turns && !record.seat_of(connection.player())) {
      if (onlookers_drawing_.empty()) onlookers_drawing_ = drawing(0, Json::object());
      hall_.connections.send(connection, onlookers_drawing_);
    }
  }

  std::string drawing(PlayerId viewer, const Json& page) {
    return state_text(state_of(session_, viewer, hall_.time.now(), page), hall_.catalogue);
  }

  Hall& hall_;
  Session& session_;
  const std::vector<News> news_;
  const PlayerId prompting_;
  std::string json_;
  std::string text_;
  std::string onlookers_drawing_;
};

}  // namespace

void publish(Hall& hall, Session& session, ConnectionId cause) {
  if (session.news.empty()) return;
  Broadcast broadcast(hall, session);
  broadcast.write_to_journal();
  hall.sessions.note_change(session);
  session.timing.changed = hall.time.now();
  check_attendance(hall, session);

  std::vector<PlayerId> players;
  for (const SeatRecord& seat : session.record.seats) {
    if (seat.held()) players.push_back(seat.player);
  }
  for (Connection* connection : hall.connections.audience(session.record.id, players)) {
    broadcast.deliver(*connection, connection->id == cause);
    if (session.ended()) hall.connections.set_watching(*connection, session.record.id, false);
  }
  if (!session.ended()) return;
  if (!session.record.pool.empty())
    hall.journal.batch().results.push_back(result_of(session, hall.host.now()));
  count_result(hall, session);
}

bool has_room(const Hall& hall, const Connection& connection) {
  return connection.queued() < hall.settings.queued_bytes.value;
}

}  // namespace gridhall
