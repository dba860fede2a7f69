#include "server/core/session_view.hpp"

namespace gridhall {
namespace {

constexpr std::size_t most_names_listed = 8;

Json options_of(const Session& session) {
  Json options = session.game->options();
  options.update(session.record.clock.options());
  if (!session.record.code.empty()) options["private"] = true;
  return options;
}

Json players_of(const Session& session) {
  const std::vector<Standing> standings = session.game->standings();
  Json players = Json::array();
  for (Seat seat = 0; seat < std::ssize(standings); ++seat) {
    const SeatRecord& holder = session.record.seats[seat];
    Json& player = players.emplace_back();
    player["name"] = holder.open() ? Json() : Json(holder.name);
    player["score"] =
        standings[seat].score - (session.ended() ? session.record.clock.penalty(seat) : 0);
    player["bot"] = !holder.bot.empty();
    player["registered"] = holder.registered;
    player["out"] = standings[seat].withdrawn || holder.left;
  }
  return players;
}

void add_clocks(const Session& session, Time now, Json& players) {
  const SessionRecord& record = session.record;
  if (!record.clock.runs()) return;
  for (Seat seat = 0; seat < std::ssize(players); ++seat) {
    const Duration running = seat == record.to_move ? session.time_used(now) : Duration(0);
    players[seat]["left_ms"] =
        (record.clock.left(seat) - std::min(running, record.clock.allowance(seat))).count();
  }
}

}  // namespace

Json state_of(const Session& session, PlayerId viewer, Time now, const Json& page) {
  const SessionRecord& record = session.record;
  const std::optional<Seat> seat = record.seat_of(viewer);
  Json state;
  state["session"] = record.id;
  state["game"] = record.game;
  state["status"] = status_name(record.status);
  state["seq"] = record.seq;
  state["seat"] = or_null(seat);
  state["turn"] = record.turn;
  state["to_move"] = or_null(record.to_move);
  state["seeded"] = record.seeded;
  state["rated"] = !record.pool.empty();
  if (!record.tournament.empty()) state["tournament"] = record.tournament;
  state["options"] = options_of(session);
  state["players"] = players_of(session);
  add_clocks(session, now, state["players"]);
  if (!record.code.empty()) state["code"] = record.code;
  if (!record.forked_from.empty()) state["forked_from"] = record.forked_from;

  // Or someone could sit down, look at a rack, and leave it to an opponent.
  Json view = session.game->view(record.status == Status::waiting ? std::nullopt : seat, page);
  for (auto field = view.begin(); field != view.end(); ++field) {
    if (field.key() != "players") {
      state[field.key()] = std::move(*field);
      continue;
    }
    for (std::size_t index = 0; index < field->size(); ++index) {
      state["players"][index].update((*field)[index]);
    }
  }
  if (session.ended()) state.update(record.result);
  return state;
}

Json prompt_of(const Session& session, Time now) {
  Json prompt{{"event", "turn"}, {"session", session.record.id}, {"turn", session.record.turn}};
  prompt["state"] = state_of(session, session.record.mover(), now);
  return prompt;
}

Json summary_of(const SessionRecord& record) {
  Json names = Json::array();
  for (const SeatRecord& seat : record.seats) {
    if (seat.left || names.size() == most_names_listed) continue;
    names.push_back(seat.open() ? "(open)" : seat.name);
  }
  return {{"session", record.id},
          {"game", record.game},
          {"status", status_name(record.status)},
          {"seats", record.seats.size()},
          {"open_seats", std::ranges::count_if(record.seats, &SeatRecord::open)},
          {"names", std::move(names)},
          {"seeded", record.seeded}};
}

Json export_head_of(const Session& session) {
  const SessionRecord& record = session.record;
  Json head{{"format", export_format},
            {"session", record.id},
            {"game", record.game},
            {"status", status_name(record.status)},
            {"seq", record.seq},
            {"seeded", record.seeded},
            {"seed_hash", record.seed.hash()},
            {"options", options_of(session)},
            {"players", players_of(session)}};
  if (session.ended()) head.update(record.result);
  return head;
}

Json export_of(Json head, const std::vector<EventRow>& events) {
  const bool ended = head.at("status") == status_name(Status::ended);
  Json& list = head["events"] = Json::array();
  for (const EventRow& row : events) {
    Json& event = list.emplace_back(Json::parse(row.line));
    event.erase("session");
    if (ended && !row.secrets.empty()) event.update(Json::parse(row.secrets));
  }
  return head;
}

}  // namespace gridhall
