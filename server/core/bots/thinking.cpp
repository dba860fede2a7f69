#include "server/core/bots/thinking.hpp"

namespace gridhall {
namespace {

/// Searches are shortened so that a queue of them is through in about this time.
constexpr Duration longest_queue{2'000};

/// A share that never uses the clock up, or any of its overtime.
Duration share_of_clock(const Session& session, Time now) {
  constexpr int moves_to_come = 12;
  const Clock& clock = session.record.clock;
  const Duration left =
      std::max(clock.left(session.record.to_move.value()) - session.time_used(now), Duration(0));
  if (clock.banks.empty()) return left / 2;
  return std::min(left / moves_to_come + clock.increment, left / 2);
}

}  // namespace

std::string checked_bot(const Settings& limits, const GameType& game, std::string_view name) {
  const BotChoice bot(game, name);
  if (!has_no_settings(bot.text)) limits.bot_ms.check(bot.pace.time.count(), Limit::never);
  return bot.text;
}

bool has_usual_strength(const Runtime& runtime, const GameType& game, std::string_view bot,
                        const Clock& clock) {
  // Enough that a bank's share is still whole at the end of a very long game.
  constexpr int most_moves = 60;
  const Duration usual = BotChoice(game, bot).pace.time;
  const Duration share =
      clock.banks.empty() ? clock.per_move / 2
                          : std::min(clock.total / most_moves + clock.increment, clock.total / 2);
  return has_no_settings(bot) && usual.count() <= runtime.settings.bot_ms.value &&
         share >= std::max(usual, Duration(10));
}

Thinking prepare_thinking(Runtime& runtime, const Session& session, std::string_view bot,
                          PlayerId owner, bool as_hint) {
  const BotChoice choice(session.type, bot, !as_hint);
  Search<Request> search = session.game->think(choice.name, bot_seed(session), as_hint);
  if (!choice.searches()) {
    return {runtime.bots, [search = std::move(search)] { return Pace().run(search); }};
  }
  Pace pace = choice.pace;
  pace.stop = runtime.searches.stop_token();
  pace.threads = runtime.searches.thread_share();
  pace.time = std::min(pace.time, Duration(runtime.settings.bot_ms.value));
  // Or a player could weaken their opponent by keeping the machine busy.
  pace.counted |= !session.record.pool.empty();
  if (!pace.counted) {
    const std::int64_t ahead = runtime.searches.jobs_ahead_of(owner);
    if (ahead > 0)
      pace.time = std::min(pace.time, longest_queue * runtime.settings.bot_threads / ahead);
  }
  Duration most_charged = Duration::max();
  if (session.record.clock.runs()) {
    most_charged = share_of_clock(session, runtime.time.now());
    if (session.record.pool.empty()) pace.deadline = most_charged;
    pace.time = std::min(pace.time, most_charged);
  }
  return {runtime.searches, [pace, search = std::move(search)] { return pace.run(search); },
          most_charged};
}

}  // namespace gridhall
