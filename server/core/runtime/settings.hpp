#pragma once

#include <fmt/core.h>

#include <array>
#include <string>

#include "engine/refusal.hpp"
#include "server/time.hpp"

namespace gridhall {

/// A bound that the operator can set with the flag `--NAME`.
struct Limit {
  std::string_view name;
  std::string_view counts;
  std::int64_t value = 0;

  /// For a limit on one request, which waiting does not lift.
  static constexpr std::nullopt_t never = std::nullopt;

  /// Refuses if `wanted` is over the limit.
  void check(std::int64_t wanted,
             std::optional<Duration> retry_after = std::chrono::seconds(10)) const {
    if (wanted <= value) return;
    throw Refusal(error::limit_reached,
                  fmt::format("the limit of {} {} is reached ({})", value, counts, name),
                  retry_after);
  }

  /// For a limit that all players share. Its last tenth is kept for newcomers: it goes only to
  /// those who then hold, by `held()`, at most `little` or a thousandth of what is left.
  template <typename Held>
  void check_shared(std::int64_t wanted, std::int64_t little, Held held) const {
    check(wanted);
    if (wanted <= value - value / 10 || held() <= std::max(little, (value - wanted) / 1000)) return;
    throw Refusal(
        error::limit_reached,
        fmt::format(
            "the limit of {} {} is near, and the rest is kept for players who hold little ({})",
            value, counts, name),
        std::chrono::seconds(10));
  }
};

/// A length of time that the operator can set, in seconds, with the flag `--NAME`.
struct Period {
  std::string_view name;
  std::string_view about;
  Duration value;
};

struct Settings {
  using Seconds = std::chrono::seconds;
  using Hours = std::chrono::hours;

  /// Empty for a server that is open to all.
  std::string access_key;
  /// Empty for a server that takes no operator's commands.
  std::string admin_token;
  /// Empty for a server that has no arenas.
  std::string worker_token;
  /// False if the store neither fails nor outlives the process.
  bool durable = true;
  /// For a server in the same process as whatever times its players.
  bool all_self_timed = false;
  int bot_threads = 2;
  int question_threads = 3;

  Limit connections{"max-connections", "connections", 50'000};
  Limit sessions{"max-sessions", "unfinished sessions", 200'000};
  Limit player_sessions{"max-player-sessions", "unfinished sessions for one player", 10'000};
  Limit player_bot_games{"max-player-bot-games",
                         "games with built-in bots and analyses for one player", 5'000};
  Limit bot_only_games{"max-bot-only-games", "games among built-in bots alone", 8'000};
  Limit bot_ms{"max-bot-ms", "milliseconds of thinking about one position", 5'000};
  Limit cells{"max-cells", "grid cells in all", 256'000'000};
  Limit player_cells{"max-player-cells", "grid cells created by one player", 48'000'000};
  Limit pieces{"max-monsters", "monsters in all", 10'000'000};
  Limit grid_seats{"max-grid-seats", "seats on one open grid", 2'000};
  Limit watchers{"max-watchers", "watchers of one session", 20'000};
  Limit watches{"max-watches", "sessions watched by one connection", 5'000};
  Limit seeks{"max-seeks", "seeks on one connection", 100};
  Limit all_seeks{"max-all-seeks", "seeks in all", 25'000};
  Limit invites{"max-invites", "invitations a minute from one player, or one address's guests", 60};
  Limit sent_invitations{"max-sent-invitations", "unanswered invitations from one player", 20};
  Limit received_invitations{"max-received-invitations", "unanswered invitations to one player",
                             100};
  Limit blocks{"max-blocks", "players blocked by one player", 500};
  Limit tournaments{"max-tournaments", "unfinished tournaments", 1'000};
  Limit player_tournaments{"max-player-tournaments", "unfinished tournaments for one organiser",
                           20};
  Limit entrants{"max-entrants", "entrants in one tournament", 512};
  Limit tournament_games{"max-tournament-games", "games in one tournament", 20'000};
  Limit tournament_acts{"max-tournament-acts", "entries in one tournament's log", 5'000};
  Limit all_tournament_games{"max-all-tournament-games", "games in all unfinished tournaments",
                             500'000};
  Limit arenas{"max-arenas", "arenas", 100};
  Limit player_arenas{"max-player-arenas", "arenas for one organiser", 5};
  Limit arena_bots{"max-arena-bots", "bots in one arena", 500};
  Limit arena_games{"max-arena-games", "games planned for one arena", 100'000};
  Limit arena_bytes{"max-arena-bytes", "bytes of one arena's bots, and again of its games",
                    1 << 30};
  Limit arena_memory{"max-arena-memory-mb", "megabytes of memory for an arena's bot", 2'048};
  Limit arena_seconds{"max-arena-seconds", "seconds on the clock of an arena's bot", 600};
  Limit submissions{"max-submissions", "versions an hour of one bot", 30};
  Limit submission_bytes{"max-submission-bytes", "bytes in one submission", 8 << 20};
  Limit report_bytes{"max-report-bytes", "bytes in a worker's report", 16 << 20};
  Limit all_upload_bytes{"max-all-upload-bytes",
                         "bytes being uploaded by all players, and again by all workers", 64 << 20};
  Limit queued_bytes{"max-queued-bytes", "bytes queued for one connection", 1 << 20};
  Limit all_queued_bytes{"max-all-queued-bytes", "bytes queued for all connections", 64 << 20};
  Limit grid_history{"max-grid-history", "events kept for one open grid", 1'000'000};
  Limit export_events{"max-export-events", "events in one export", 20'000};
  Limit new_players{"max-new-players", "new players a minute from one address", 30'000};
  Limit wrong_tokens{"max-wrong-tokens", "wrong tokens a minute from one address", 300};
  Limit wrong_keys{"max-wrong-keys",
                   "wrong access keys and admin or worker tokens a minute from one address", 300};

  Period stall{"stall-seconds", "how long a client may leave its output unread", Seconds(120)};
  Period hello{"hello-seconds", "how long a closed server waits for the access key", Seconds(30)};
  Period waiting{"waiting-seconds", "how long a session waits for players", Hours(24)};
  Period invitation{"invitation-seconds", "how long an invitation stands", Seconds(600)};
  Period abandon{"abandon-seconds",
                 "how long a game or an open grid waits for someone who is not connected",
                 Hours(24)};
  Period idle{"idle-seconds", "how long a game with no clock, or an open grid, waits for a move",
              Hours(7 * 24)};
  Period grace{"grace-seconds", "free time on the clock after a restart or an outage", Seconds(30)};
  Period unload{"unload-seconds", "how long an unused game stays in memory", Seconds(300)};
  Period retention{"retention-seconds", "how long an ended session's history is kept",
                   Hours(90 * 24)};
  Period key_window{"key-seconds", "how long a request's key is remembered", Hours(24)};
  Period work_lease{"work-seconds", "how long a job stays with a silent worker", Seconds(30)};

  auto limits() {
    return std::array{&connections,
                      &sessions,
                      &player_sessions,
                      &player_bot_games,
                      &cells,
                      &player_cells,
                      &pieces,
                      &grid_seats,
                      &watchers,
                      &watches,
                      &queued_bytes,
                      &grid_history,
                      &export_events,
                      &new_players,
                      &wrong_tokens,
                      &wrong_keys,
                      &seeks,
                      &tournaments,
                      &player_tournaments,
                      &entrants,
                      &tournament_games,
                      &bot_ms,
                      &all_seeks,
                      &tournament_acts,
                      &all_tournament_games,
                      &all_queued_bytes,
                      &bot_only_games,
                      &arenas,
                      &player_arenas,
                      &arena_bots,
                      &arena_games,
                      &arena_bytes,
                      &arena_memory,
                      &arena_seconds,
                      &submissions,
                      &submission_bytes,
                      &report_bytes,
                      &all_upload_bytes,
                      &invites,
                      &sent_invitations,
                      &received_invitations,
                      &blocks};
  }

  auto periods() {
    return std::array{&stall,  &hello,     &waiting,    &abandon,    &idle,      &grace,
                      &unload, &retention, &key_window, &work_lease, &invitation};
  }
};

}  // namespace gridhall
