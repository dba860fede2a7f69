#pragma once

#include "protocol/game/game_type.hpp"
#include "server/core/table/session_record.hpp"

namespace gridhall {

/// An event that has happened and has not yet gone to the journal and the audience.
struct News {
  // NOLINTNEXTLINE(modernize-use-equals-default): as for Members.
  News() {}

  Members event;
  /// See EventRow.
  std::string secrets;
  int turn = 0;
  std::string receipt;
};

/// When things last happened, in game time. None of it is stored: after a restart every wait
/// starts afresh, which is why downtime costs nobody anything.
struct Timing {
  static constexpr Time never = Time::max();

  Time changed;
  Time used;
  /// When the clock began to run for this turn. Empty until the turn is stored and announced.
  std::optional<Time> clock_started;
  /// How much of this turn was spent waiting for the server, and has been given back.
  Duration forgiven{};
  /// Since when nobody whose move is awaited has been connected.
  std::optional<Time> deserted;
  /// When to try a bot's turn again, after its game could not be loaded.
  Time bot_retry = never;
  /// Its place in the queue of alarms.
  Time alarm = never;
};

/// The rules of a session: seats, turns, clocks and endings, around a game. It changes only itself,
/// and leaves events in `news` for `publish`. All but the constructor need the game to be loaded.
class Session {
 public:
  Session(SessionRecord record, const GameType& type) : record(std::move(record)), type(type) {}

  /// Announces the seats that a new session starts with, and starts if none is open.
  void open();

  /// Returns the seat. There must be one to take.
  Seat sit(const PlayerRow& player);
  /// Only while waiting, or on an open grid. An invitation ends with it.
  void leave(Seat seat);
  /// Ends an invitation, for the player that the seat is kept for. `reason` may be empty.
  void decline(Seat seat, const std::string& reason);

  /// Returns the reply, or throws the game's Refusal. A `fingerprint` is kept with the reply, so
  /// that the move can be known if it is sent again.
  Members move(Seat seat, const Request& request, Duration used, const std::string& fingerprint);

  /// A resignation or a forfeit. `used` is the time taken so far by whoever is to move.
  void withdraw(Seat seat, std::string_view reason, Duration used);

  /// The mover has let a deadline pass.
  void time_out(std::string_view reason, Duration used);
  /// Ends a session that is waiting or has no turns.
  void close(std::string_view reason) { end({{"reason", reason}}); }

  /// Ends a game in turns with no winner and no rating.
  void cancel();
  /// Offers or agrees to that. It is done once all the people who are still playing agree.
  void call_off(Seat seat);
  /// Ends such an offer, if one stands, through the seat's act.
  void end_call_off(Seat seat, std::string_view reason);

  // A director's acts, in a game that is under way.
  void pause(Duration used);
  void resume();
  /// For when a director has chosen the moment, and the players may have gone home.
  void excuse_everyone();
  void leave_unrated();
  /// The game is then not the one that its players chose, and so is not rated.
  void add_time(Seat seat, Duration time);

  /// The built-in bot that is to move, for its own seat or for one that is out.
  std::string moving_bot() const;
  /// The time taken so far over the current turn.
  Duration time_used(Time now) const;
  /// The game's standings, less any time penalty.
  std::vector<Standing> final_standings() const;
  /// Those whose result was decided by play or by their own act.
  std::vector<Seat> rated_seats() const;
  /// The fields of `ended`, less any that are held back.
  Json shown_result() const;
  bool ended() const { return record.status == Status::ended; }

  SessionRecord record;
  const GameType& type;
  /// Null while it is only in the store.
  std::unique_ptr<Game> game;
  Timing timing;

  std::vector<News> news;
  /// A new turn has begun, and its player has yet to be told.
  bool prompt_due = false;
  /// It has changed since the last round began.
  bool unsaved = false;
  /// It waits to be loaded and saved, for a player's new name.
  bool renaming = false;
  /// Its game is to be saved, so that it can leave memory.
  bool unloading = false;
  /// It counts among the games that nobody has moved in.
  bool unplayed = false;
  /// All its players have agreed to end it with no result.
  bool called_off = false;
  /// Its stored record is from before its last milestone.
  bool has_new_milestone = false;
  /// The `seq` of its stored game, and of its last milestone: an event that was no plain move.
  std::int64_t saved_seq = record.seq;
  std::int64_t milestone_seq = 0;
  /// Of what other nodes have been told that it counts against its players' limits.
  std::size_t holders_digest = 0;

 private:
  News& announce(const GameEvent& event);
  News& announce(std::string_view name, const Members& fields);
  void note_milestone();
  void announce_seat(Seat seat);
  Members conclude(MoveResult move, Seat seat, Duration used, const std::string& fingerprint);
  void start_if_full();
  void charge(Seat seat, Duration used, Duration increment, Members& event);
  void next_turn();
  void end(Json ending);
};

}  // namespace gridhall
