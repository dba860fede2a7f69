#pragma once

#include "server/core/players/players.hpp"
#include "server/core/sessions/loader.hpp"
#include "server/core/sessions/sharing.hpp"

namespace gridhall {

/// Keeps sessions going: publishes what happens in them, starts each turn once it is stored, has
/// built-in bots move, and enforces deadlines. Every unfinished session has a deadline, unless a
/// built-in bot is to move.
class Referee {
 public:
  Referee(Runtime& runtime, Journal& journal, Connections& connections, Players& players,
          Sessions& sessions, Loader& loader, Ownership& ownership, const Outages& outages);

  /// `listener` hears of each session that ends here, in the batch that stores its end.
  void on_end(std::function<void(const Session&)> listener) {
    end_listeners_.push_back(std::move(listener));
  }

  /// Sends a session's news to the journal and its audience, and prompts the player to move.
  /// `cause` is the connection whose request made the news, if any. A new session is stored, and
  /// gets its deadline, even if it has no news because all its seats are open.
  void publish(Session& session, const Connection* cause = nullptr);
  /// Has no forfeit of the player's count for a rating, in their games under way here.
  void excuse(PlayerId player);
  /// The same, and takes them out of every session here. Games under way are forfeited.
  void expel(PlayerId player);
  /// Gives a player back time that they spent waiting for the server, wherever it is their move.
  void forgive_wait(PlayerId player, Duration wait);
  /// Has a forfeit of the seat's count from now on.
  void hold_liable(Session& session, Seat seat);

  /// Starts every wait afresh, with `grace` on the clock.
  void resume(Session& session, Duration grace);
  /// Gives back the time of every turn under way, as a restart does.
  void restart_clocks();

  // The journal's rounds. `seal` comes before that of the sessions.
  void seal();
  void committed();
  void failed() { sealed_.clear(); }

  // deadlines.cpp
  /// Ends the session or forfeits its mover, if the deadline had passed at `time`.
  void enforce_deadline(Session& session, Time time);
  /// Whether the mover's clock had run out at `time`, but a fault on some node may yet excuse it.
  bool is_forfeit_in_doubt(const Session& session, Time time) const;
  /// After a player's first connection to some node comes, or their last one goes.
  void check_attendance(PlayerId player);
  void ring_due_alarms();

  // bot_turns.cpp
  /// Lets a bot that needs only microseconds answer a player's move here and now, so that both
  /// moves share a commit and a write.
  void let_instant_bot_answer(Session& session);

 private:
  struct Deadline {
    Time at = Time::max();
    std::string_view reason;
  };
  /// One point in one session.
  struct Moment {
    std::string session;
    std::int64_t seq = 0;
  };

  void begin_turn(Session& session, Duration grace);
  void restart_waits(Session& session);
  void rename_seats(const PlayerRow& player);
  /// Stores a change that made no event.
  void save_soon(const std::string& id);

  Deadline deadline_of(const Session& session) const;
  void check_attendance(Session& session);
  void set_next_alarm(Session& session);
  void ring(Session& session, Time now);
  void expire_after_waiting_moves(const std::string& id);

  void start_bot_turn(const Session& session);
  void if_still_at(const Moment& moment, const std::function<void(Session&)>& step);
  void take_answer(const Moment& moment, const Result<Request>& answer, Duration took);
  void judge(Session& session, Result<Request>& answer, Duration took);

  Runtime& runtime_;
  Journal& journal_;
  Connections& connections_;
  const Players& players_;
  Sessions& sessions_;
  Loader& loader_;
  Ownership& ownership_;
  const Outages& outages_;
  std::vector<std::function<void(const Session&)>> end_listeners_;
  /// The games in turns that are in the round under way.
  std::vector<Moment> sealed_;
  int bot_moves_in_batch_ = 0;
};

}  // namespace gridhall
