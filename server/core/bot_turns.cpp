#include "server/core/bot_turns.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/thinking.hpp"

namespace gridhall {
namespace {

constexpr Duration pause_before_retry{1'000};

/// One point in one session.
struct Moment {
  std::string session;
  std::int64_t seq = 0;
};

/// Runs `step` with the game loaded, unless the moment has passed.
void if_still_at(Hall& hall, const Moment& moment, const std::function<void(Session&)>& step) {
  hall.loader.open(moment.session, [&hall, moment, step](Result<Session*>& loaded) {
    Session* session = hall.sessions.find(moment.session);
    if (session == nullptr || session->record.seq != moment.seq) return;
    try {
      loaded.get();
      step(*session);
    } catch (const std::exception& error) {
      hall.host.report(
          fmt::format("no bot can move in session {}: {}", moment.session, error.what()));
      session->timing.bot_retry = hall.time.now() + pause_before_retry;
      hall.sessions.set_alarm(*session, *session->timing.bot_retry);
    }
  });
}

void judge(Hall& hall, Session& session, Result<Request>& answer, Duration took) {
  const Seat seat = session.record.to_move.value();
  const Clock& clock = session.record.clock;
  try {
    if (clock.runs() && took >= clock.allowance(seat)) {
      session.withdraw(seat, "timeout", took);
    } else {
      session.move(seat, answer.get(), took, "");
    }
  } catch (const std::exception&) {
    // The cause could name the bot's tiles, so it stays out of the log.
    hall.host.report(fmt::format("{} made no legal move in session {}, and forfeits",
                                 session.record.seats[seat].name, session.record.id));
    session.withdraw(seat, "error", took);
  }
}

}  // namespace

void start_bot_turn(Hall& hall, const Session& session) {
  const Moment moment{session.record.id, session.record.seq};
  if_still_at(hall, moment, [&hall, moment](Session& loaded) {
    const std::string& bot = loaded.record.seats[loaded.record.to_move.value()].bot;
    const PlayerId owner = loaded.record.creator;
    Thinking thinking = prepare_thinking(hall, loaded, bot, owner, false);
    thinking.workers.run(
        owner, std::move(thinking.job),
        [&hall, moment, most = thinking.most_charged](Result<Request>& answer, Duration took) {
          if_still_at(hall, moment,
                      [&hall, answer, took = std::min(took, most)](Session& current) mutable {
                        judge(hall, current, answer, took);
                        publish(hall, current);
                      });
        });
  });
}

void let_instant_bot_answer(Hall& hall, Session& session) {
  if (!session.record.bot_to_move()) return;
  const std::string& bot = session.record.seats[*session.record.to_move].bot;
  if (!has_no_settings(bot) || !session.game->is_instant(bot)) return;
  Result<Request> answer;
  answer.capture([&] { return Pace().run(session.game->think(bot, bot_seed(session), false)); });
  judge(hall, session, answer, Duration(0));
}

}  // namespace gridhall
