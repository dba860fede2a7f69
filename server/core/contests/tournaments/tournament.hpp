#pragma once

#include <set>

#include "engine/names.hpp"
#include "server/core/contests/pairing/fixtures.hpp"
#include "server/core/contests/terms.hpp"
#include "server/core/table/session_record.hpp"

namespace gridhall {

struct Entrant {
  /// Its name is unique in the tournament.
  SeatRecord seat;
  bool withdrawn = false;
  /// Lost its last game while not connected, and so is not waited for again.
  bool absent = false;
  /// A director put them in, and they have not said `enter` since. Their games are not rated.
  bool drafted = false;
  std::string folded_name = fold_name(seat.name);
};

/// An entrant's seat in a game. A bot, whose `player` is 0, is known by its name.
auto find_seat(auto& seats, PlayerId player, const std::string& name) {
  return std::ranges::find_if(seats, [&](const SeatRecord& seat) {
    return player != 0 ? seat.player == player : seat.name == name;
  });
}

/// The same in any tournament: a player's number, or a bot's name.
inline std::string identity_of(const SeatRecord& seat) {
  return seat.player != 0 ? std::to_string(seat.player) : ' ' + seat.name;
}

/// What a tournament whose rounds are held needs of a director.
enum class Awaiting { nothing, start, finish };

struct Tournament {
  std::string id;
  std::int64_t serial = 0;
  std::string name;
  PlayerId organiser = 0;
  /// Empty unless entering needs it.
  std::string code;
  Terms terms;
  contest::Plan plan;
  /// It starts by itself with this many entrants; 0 for never.
  int size = 0;
  /// What paired games' seeds derive from.
  Seed seed;
  Status status = Status::waiting;
  /// Why it ended.
  std::string reason;
  /// The latest to have begun.
  int round = 0;
  std::vector<Entrant> entrants;
  /// By round. Those that have not begun may be drawn again.
  std::vector<contest::Fixture> fixtures;
  /// Fixtures begin in order.
  int begun = 0;

  /// A knockout is seeded by rating, or else by this list of identities and then by entry.
  bool seeded_by_rating = false;
  std::vector<std::string> ranking;

  /// The names of those with whom the organiser shares control.
  std::map<PlayerId, std::string> directors;
  /// Latecomers who wait to be admitted, and the folded names of those admitted before they came.
  std::vector<Entrant> applicants;
  std::vector<std::string> expected;
  /// Each round, and the end, waits for a director.
  bool hold = false;
  bool paused = false;
  /// A director has had a say in when games begin, so a no-show is nobody's own doing.
  bool steered = false;
  /// The round that is drawn no longer follows from the results and the field.
  bool redraw_due = false;
  /// Sessions that no longer count, until they are known to have ended.
  std::vector<std::string> dropped;
  /// The length of its log, which only the store holds.
  int acts = 0;

  // These are not stored.
  /// The fixtures that have begun and are not settled. One that is to be replayed has no session.
  std::set<int> open;
  Time changed;
  Awaiting awaiting = Awaiting::nothing;
  /// Nothing is due until it changes.
  bool at_rest = false;
  bool is_reading_ratings = false;
  /// Its first schedule is too long for one batch, and no game starts until all of it is stored.
  bool is_saving_schedule = false;
  /// When its games are next told again what a director has ordered, and the wait before that.
  std::optional<Time> next_reminder;
  Duration reminder_wait{};

  std::set<int> unsaved_fixtures;
  std::map<std::int64_t, std::string> unsaved_acts;

  /// Null if there is none.
  const Entrant* entrant_of(PlayerId player) const;
  const Entrant* entrant_named(const std::string& wanted) const;
  int number_of(const Entrant& entrant) const {
    return static_cast<int>(&entrant - entrants.data());
  }
  bool is_directed_by(PlayerId player) const {
    return player == organiser || directors.contains(player);
  }
  /// Whether it is unfinished, and the player is in it and has not withdrawn.
  bool awaits(PlayerId player) const;
  /// Whether some game with the same draws as this fixture's, other than itself, is still to end.
  bool is_deal_open(int fixture) const;
  /// The sessions whose end it has yet to learn of.
  std::vector<std::string> games_under_way() const;

  /// The first fixture of the first round after this one; past the last fixture if there is none.
  int first_after(int earlier_round) const;
  /// Whether a round is drawn that has not begun.
  bool has_next_round() const { return !fixtures.empty() && fixtures.back().round > round; }
  /// After the fixtures from `first` on have been added, changed or removed.
  void note_new_fixtures(int first);
};

std::string_view format_name(contest::Format format);
/// The name must be one of `format_name`'s.
contest::Format format_named(std::string_view name);

}  // namespace gridhall
