#include "server/core/bots/thinking.hpp"
#include "server/core/sessions/referee.hpp"

namespace gridhall {

/// Bots can move faster than the store can keep up, and every other move waits for their commit.
constexpr int most_bot_moves_in_batch = 128;

/// The bot's answer is judged like anyone's, and is dropped if the session has moved on meanwhile.
void Referee::start_bot_turn(const Session& session) {
  const Moment moment{session.record.id, session.record.seq};
  if_still_at(moment, [this, moment](Session& loaded) {
    const std::string bot = loaded.moving_bot();
    const PlayerId owner = loaded.record.creator;
    Thinking thinking = prepare_thinking(runtime_, loaded, bot, owner, false);
    thinking.workers.run(
        {"turn", owner}, std::move(thinking.job),
        [this, moment, most = thinking.most_charged](Result<Request>& answer, Duration took) {
          take_answer(moment, answer, std::min(took, most));
        });
  });
}

void Referee::take_answer(const Moment& moment, const Result<Request>& answer, Duration took) {
  if_still_at(moment, [this, moment, answer = answer, took](Session& now) mutable {
    if (Job<void> work = answer.failed() ? nullptr : now.game->prepare(answer.get())) {
      return runtime_.searches.run(
          {"rules", now.record.creator}, [work = std::move(work)] { return work(), true; },
          [=, this](Result<bool>& /*done*/, Duration /*took*/) {
            take_answer(moment, answer, took);
          });
    }
    judge(now, answer, took);
    publish(now);
    if (++bot_moves_in_batch_ == most_bot_moves_in_batch) runtime_.bots.pause();
  });
}

void Referee::let_instant_bot_answer(Session& session) {
  if (!session.record.bot_to_move()) return;
  const std::string bot = session.moving_bot();
  if (!has_no_settings(bot) || !session.game->is_instant(bot)) return;
  Result<Request> answer;
  answer.capture([&] { return Pace().run(session.game->think(bot, bot_seed(session), false)); });
  if (answer.failed() || !session.game->prepare(answer.get())) judge(session, answer, Duration(0));
}

/// Runs `step` with the game loaded, unless the moment has passed.
void Referee::if_still_at(const Moment& moment, const std::function<void(Session&)>& step) {
  static constexpr Duration pause_before_retry{1'000};
  loader_.open(moment.session, [this, moment, step](Result<Session*>& loaded) {
    Session* session = sessions_.find(moment.session);
    if (session == nullptr || session->record.seq != moment.seq) return;
    try {
      Loader::check_loaded(loaded);
      step(*session);
    } catch (const std::exception& error) {
      runtime_.host.report(
          fmt::format("no bot can move in session {}: {}", moment.session, error.what()));
      session->timing.bot_retry = runtime_.time.now() + pause_before_retry;
      sessions_.set_alarm(*session, session->timing.bot_retry);
    }
  });
}

void Referee::judge(Session& session, Result<Request>& answer, Duration took) {
  const Seat seat = session.record.to_move.value();
  const Clock& clock = session.record.clock;
  try {
    if (clock.runs() && !session.record.mover_is_out && took >= clock.allowance(seat)) {
      session.time_out("timeout", took);
    } else {
      session.move(seat, answer.get(), took, "");
    }
  } catch (const std::exception&) {
    // The cause could name the bot's secrets, so it stays out of the log.
    runtime_.host.report(fmt::format("{} made no legal move in session {}, and forfeits",
                                     session.record.seats[seat].name, session.record.id));
    session.record.mover_is_out ? session.cancel() : session.withdraw(seat, "error", took);
  }
}

}  // namespace gridhall
