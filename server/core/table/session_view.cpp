#include "server/core/table/session_view.hpp"

namespace gridhall {
namespace {

constexpr std::size_t most_names_listed = 8;

std::vector<Members> players_of(const Session& session) {
  const std::vector<Standing> standings =
      session.ended() ? session.final_standings() : session.game->standings();
  std::vector<Members> players(standings.size());
  for (Seat seat = 0; seat < std::ssize(standings); ++seat) {
    const SeatRecord& holder = session.record.seats[seat];
    players[seat]
        .add("name", holder.open() ? std::nullopt : std::optional<std::string_view>(holder.name))
        .add("score", standings[seat].score)
        .add("bot", !holder.bot.empty())
        .add("registered", holder.registered)
        .add("out", standings[seat].withdrawn || holder.left);
  }
  return players;
}

Duration time_left(const Session& session, Seat seat, Time now) {
  const Clock& clock = session.record.clock;
  const Duration running = seat == session.record.to_move ? session.time_used(now) : Duration(0);
  return clock.left(seat) - std::min(running, clock.allowance(seat));
}

Items seats_calling_off(const SessionRecord& record) {
  Items seats;
  for (Seat seat = 0; seat < std::ssize(record.seats); ++seat) {
    if (record.seats[seat].calls_off) seats.add(seat);
  }
  return seats;
}

}  // namespace

Members options_of(const Session& session) {
  Members options = session.game->options();
  if (session.record.clock.runs()) options.add(Members(session.record.clock.options()));
  if (session.record.is_private()) options.add("private", true);
  return options;
}

Members state_of(const Session& session, PlayerId viewer, Time now, const Json& page) {
  const SessionRecord& record = session.record;
  const std::optional<Seat> seat = record.seat_of(viewer);
  // Or someone could sit down, look at a rack, and leave it to an opponent.
  const GameView view =
      session.game->view(record.status == Status::waiting ? std::nullopt : seat, page);

  Items players;
  for (Seat each = 0; Members & player : players_of(session)) {
    if (record.clock.runs()) player.add("left_ms", time_left(session, each, now).count());
    if (!view.players.empty()) player.add(view.players[each]);
    players.add(player);
    ++each;
  }
  Members state;
  state.add("session", record.id)
      .add("game", record.game)
      .add("status", status_name(record.status))
      .add("seq", record.seq)
      .add("seat", seat)
      .add("turn", record.turn)
      .add("to_move", record.to_move)
      .add("seeded", record.seeded)
      .add("rated", !record.pool.empty())
      .add("options", options_of(session))
      .add("players", players);
  if (const Time start = session.timing.clock_started.value_or(now);
      start > now && record.to_move && record.clock.runs())
    state.add("grace_ms", (start - now).count());
  if (record.paused) state.add("paused", true);
  if (!record.tournament.empty()) state.add("tournament", record.tournament);
  if (record.is_private()) state.add("code", record.code);
  if (record.invitation && !session.ended()) state.add("invitation", invitation_of(record));
  if (record.has_call_off_offer()) state.add("call_off", seats_calling_off(record));
  if (!record.forked_from().empty()) state.add("forked_from", record.forked_from());
  state.add(view.fields);
  if (session.ended()) state.add(Members(session.shown_result()));
  return state;
}

Members prompt_of(const Session& session, Time now) {
  Members prompt;
  prompt.add("event", "turn")
      .add("session", session.record.id)
      .add("turn", session.record.turn)
      .add("state", state_of(session, session.record.mover(), now));
  return prompt;
}

Json invitation_of(const SessionRecord& record) {
  const Invitation& invitation = *record.invitation;
  const SeatRecord& inviter = record.seats.at(record.seat_of(record.creator).value());
  Json shown{{"session", record.id},
             {"game", record.game},
             {"from", inviter.name},
             {"registered", inviter.registered},
             {"to", Json::array()},
             {"names", Json::array()},
             {"options", invitation.options},
             {"rated", !invitation.pool.empty()},
             {"expires_ms", invitation.expires.time_since_epoch().count()}};
  for (const SeatRecord& seat : record.seats) {
    shown["names"].push_back(seat.name);
    if (seat.open()) shown["to"].push_back(seat.name);
  }
  if (!record.rematch_of().empty()) shown["rematch_of"] = record.rematch_of();
  return shown;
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
            {"options", options_of(session).parsed()},
            {"players", Json::array()}};
  for (const Members& player : players_of(session)) head["players"].push_back(player.parsed());
  if (session.ended()) head.update(session.shown_result());
  return head;
}

Json export_of(Json head, const std::vector<EventRow>& events) {
  const bool revealed = head.contains("seed");
  Json& list = head["events"] = Json::array();
  for (const EventRow& row : events) {
    Json& event = list.emplace_back(Json::parse(row.line));
    event.erase("session");
    if (revealed && !row.secrets.empty()) event.update(Json::parse(row.secrets));
  }
  return head;
}

}  // namespace gridhall
