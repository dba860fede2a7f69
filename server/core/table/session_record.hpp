#pragma once

#include "protocol/game/game.hpp"
#include "server/core/table/clock.hpp"
#include "server/store/rows.hpp"

namespace gridhall {

/// Whether a forfeit would be the player's own doing, and so be rated. The numbers are stored.
enum class Liability {
  liable = 0,
  /// Has not been connected since the game began, and so has seen nothing of it.
  absent = 1,
  /// An organiser or an operator has got in their way, and they have not acted since.
  excused = 2,
};

struct SeatRecord {
  PlayerId player = 0;
  std::string bot;
  /// A guest's follows their renames until the game ends.
  std::string name;
  bool registered = false;
  /// An open grid keeps the seat of someone who left, for their pieces and score.
  bool left = false;
  Time taken;
  Liability liability = Liability::liable;
  /// It is charged the time that it reports, and is waited for while it is connected.
  bool self_timed = false;
  /// It agrees to call the game off, and how often it has been the first to.
  bool calls_off = false;
  std::uint8_t call_off_offers = 0;

  static SeatRecord for_player(const PlayerRow& player) {
    return {player.id, "", player.name, player.registered, false, player.seen};
  }

  static SeatRecord for_bot(const std::string& bot) { return {0, bot, "bot:" + bot}; }

  bool open() const { return player == 0 && bot.empty(); }
  bool held() const { return player != 0 && !left; }
  bool is_named_as(const PlayerRow& holder) const {
    return name == holder.name && registered == holder.registered;
  }
};

/// Keeps a waiting session's open seats, which already have their names, for certain players.
struct Invitation {
  /// By seat. 0 for one that was never open, and for someone who has blocked the inviter.
  std::vector<PlayerId> invitees;
  /// By the calendar.
  Time expires;
  /// As `state` shows them, for those who list it without loading the game.
  Json options;
  /// The game's, once it starts.
  std::string pool;
};

/// The sessions that one was made from. Either may be empty.
struct Lineage {
  std::string forked_from;
  std::string rematch_of;
};

/// All that is stored of a session besides its game and its events. It is small enough to stay in
/// memory for every unfinished session.
struct SessionRecord {
  std::string id;
  std::int64_t serial = 0;
  std::string game;
  PlayerId creator = 0;
  /// Empty unless the session is private or an invitation.
  std::string code;
  Seed seed;
  bool seeded = false;
  /// Null for most.
  std::shared_ptr<const Lineage> lineage;
  /// The ratings that it counts towards; empty if it is not rated.
  std::string pool;
  /// Empty unless it is that tournament's fixture of this number.
  std::string tournament;
  int fixture = 0;
  /// Its draws may be dealt again in a later fixture, so its end does not reveal them.
  bool deal_open = false;
  bool has_turns = true;

  Status status = Status::waiting;
  std::vector<SeatRecord> seats;
  std::int64_t seq = 0;
  int turn = 0;
  std::optional<Seat> to_move;
  /// See `Game::is_mover_out`.
  bool mover_is_out = false;
  /// Then no move is awaited, and `to_move` says whose will be.
  bool paused = false;
  /// The length of its tournament's log when an order last changed it. Older orders are stale.
  int last_order = 0;
  Clock clock;
  Footprint footprint;
  /// The fields of `ended`.
  Json result;
  /// Null once the game has started.
  std::shared_ptr<const Invitation> invitation;

  std::string forked_from() const { return lineage ? lineage->forked_from : ""; }
  std::string rematch_of() const { return lineage ? lineage->rematch_of : ""; }
  void descend_from(Lineage sources);

  std::optional<Seat> seat_of(PlayerId player) const;
  /// The open seat that is kept for the player.
  std::optional<Seat> seat_kept_for(PlayerId player) const;
  bool is_private() const {
    return invitation ? invitation->options.contains("private") : !code.empty();
  }
  bool has_call_off_offer() const;
  /// As the game starts. An empty pool leaves it unrated.
  void rate_in(const std::string& chosen);
  bool has_bots() const;
  bool has_only_bots() const;
  /// The player whose move is awaited, or 0.
  PlayerId mover() const {
    return to_move && !mover_is_out && !paused ? seats[*to_move].player : 0;
  }
  bool bot_to_move() const {
    return to_move && !paused && (mover_is_out || !seats[*to_move].bot.empty());
  }
  bool is_self_timed_turn() const { return to_move && seats[*to_move].self_timed; }
};

std::vector<PlayerId> players_seated_in(const SessionRecord& record);
/// Those for whom a seat is kept.
std::vector<PlayerId> players_awaited_in(const SessionRecord& record);

Items stored_seat(const SeatRecord& seat);
SeatRecord seat_from(const Json& stored);

std::string write_record(const SessionRecord& record);
SessionRecord read_record(const std::string& text);

std::string_view status_name(Status status);
/// The name must be one of `status_name`'s.
Status status_named(std::string_view name);

}  // namespace gridhall
