#include "protocol/command/errors.hpp"
#include "protocol/request/fingerprint.hpp"
#include "server/core/bots/thinking.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/requests/request_keys.hpp"
#include "server/core/requests/sign_in.hpp"

namespace gridhall::commands {
namespace {

Refusal stale(int turn, int current) {
  return {error::stale_turn, fmt::format("this is turn {}, not turn {}", current, turn)};
}

void answer_past_turn(Call& call, const SessionRecord& record, Seat seat, int turn) {
  call.read(
      [id = record.id, turn](Store& store) { return store.receipt(id, turn); },
      [&call, seat, turn, current = record.turn](const std::optional<std::string>& stored) {
        if (!stored) throw stale(turn, current);
        Json receipt = Json::parse(*stored);
        if (receipt.at("seat") != seat || receipt.at("request") != fingerprint_of(call.envelope)) {
          throw stale(turn, current);
        }
        receipt["reply"]["duplicate"] = true;
        call.reply(receipt["reply"]);
      });
}

void check_started(const SessionRecord& record) {
  if (record.status == Status::waiting) {
    throw Refusal(error::not_started,
                  fmt::format("session {} is still waiting for players", record.id));
  }
}

void check_may_move(const Call& call, const SessionRecord& record, Seat seat) {
  check_started(record);
  if (record.status == Status::ended) throw Refusal(error::game_over, "the game has ended");
  if (record.paused) {
    // A client that numbers its turns need know nothing of pauses: it will be prompted again.
    throw Refusal(call.envelope.turn ? error::stale_turn : error::paused,
                  "a director has paused the game; move again once it is resumed");
  }
  if (call.envelope.turn.value_or(record.turn) != record.turn) {
    throw stale(*call.envelope.turn, record.turn);
  }
  if (record.to_move.value_or(seat) != seat) {
    throw Refusal(error::not_your_turn,
                  fmt::format("{} is to move", record.seats[*record.to_move].name));
  }
  if (record.mover_is_out) throw Refusal(error::game_over, "you are already out of this game");
}

void make_move(Call& call, Session& session, Seat seat, const Request& request) {
  if (Job<void> work = session.game->prepare(request)) {
    return call.compute(
        call.lane(), [work = std::move(work)] { return work(), true; },
        [&call](bool /*done*/) { call.restart(); });
  }
  if (session.game->grows_with(request))
    call.rooms.sessions.check_room_for_pieces(1, session.record.creator);
  call.reply(session.move(seat, request, time_taken(call, session, seat),
                          session.record.has_turns ? fingerprint_of(call.envelope) : ""));
  if (!session.news.empty()) call.rooms.referee.let_instant_bot_answer(session);
}

void move_by_bot(Call& call, const Session& session) {
  const Json& fields = call.fields();
  if (fields.size() > (fields.contains("dry_run") ? 2 : 1)) {
    throw Refusal(error::bad_request,
                  R"(with "bot", the bot chooses the move: leave out the rest)");
  }
  const std::string& name = text_at(fields, "bot");
  const auto play = [&call, seq = session.record.seq](Request& chosen) {
    call.open(call.session_id, [&call, seq, chosen](Session& now) mutable {
      // Starting again judges the request as if it had just arrived.
      if (now.record.seq != seq) return move(call, now);
      if (call.fields().value("dry_run", false)) {
        if (chosen.command != call.envelope.request.command)
          return call.reply(Json{{"move", chosen.command}});
        chosen.fields["dry_run"] = true;
      }
      make_move(call, now, own_seat(call, now), chosen);
    });
  };
  Thinking thinking =
      prepare_thinking(call.rooms, session, checked_bot(call.rooms.settings, session.type, name),
                       call.player(), true);
  call.compute(thinking.workers, std::move(thinking.job), play);
}

}  // namespace

void check_turn_is_unambiguous(const Call& call) {
  if (call.envelope.turn && !call.envelope.session &&
      sessions_of(call.rooms, call.player(), 2).size() > 1) {
    throw Refusal(error::bad_request,
                  R"(you are in several unfinished games, so send "session" with "turn")");
  }
}

void move(Call& call, Session& session) {
  const Seat seat = own_seat(call, session);
  check_turn_is_unambiguous(call);
  if (call.rooms.referee.is_forfeit_in_doubt(session, call.arrived)) {
    return call.rooms.outages.when_updated(call.later([&call] { call.restart(); }));
  }
  call.rooms.referee.enforce_deadline(session, call.arrived);
  if (const std::optional<int> turn = call.envelope.turn; turn && *turn < session.record.turn) {
    return answer_past_turn(call, session.record, seat, *turn);
  }
  check_may_move(call, session.record, seat);
  if (member_of(call.fields(), "bot") != nullptr) return move_by_bot(call, session);
  make_move(call, session, seat, call.envelope.request);
}

void ask(Call& call, Session& session) {
  std::optional<Seat> seat = session.record.seat_of(call.player());
  if (call.envelope.entry->command.kind == CommandKind::question) {
    seat = own_seat(call, session);
    check_started(session.record);
  }
  if (session.record.status == Status::waiting) seat.reset();
  call.reply_later(session.game->ask(seat, call.envelope.request));
}

}  // namespace gridhall::commands
