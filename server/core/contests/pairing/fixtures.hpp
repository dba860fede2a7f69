#pragma once

#include <string>

#include "server/core/contests/pairing/schedule.hpp"
#include "server/rating/outcome.hpp"

// A tournament's games and standings, with no sessions, players or time.
namespace gridhall::contest {

enum class Format { round_robin, gauntlet, swiss, knockout };

struct Plan {
  Format format = Format::round_robin;
  int seats = 2;
  /// A Swiss's rounds, or how often the other formats are gone through. 0 is the usual number.
  int rounds = 0;
  /// Each table plays one deal once for each seat.
  bool paired = false;
  /// How many of a Swiss's last rounds pair first with second, third with fourth, and so on.
  int hill_rounds = 0;
  /// The deals in a knockout's match.
  int games = 1;
  /// A knockout's entrants, best first.
  std::vector<int> seeds;

  int legs() const { return paired ? seats : 1; }
  /// Whether all its games are known at the start.
  bool is_scheduled() const { return format == Format::round_robin || format == Format::gauntlet; }
  int rounds_for(int entrants) const;
  /// An upper bound that costs nothing to work out.
  std::int64_t most_games(int entrants) const;
};

/// One game, or a bye.
struct Fixture {
  /// From 1.
  int round = 0;
  Table table;
  /// Fixtures with the same deal get the same draws.
  int deal = 0;
  /// Empty until it starts, and if it is settled without play.
  std::string session;
  /// By seat; empty until it is settled.
  std::vector<Standing> result;
  /// In a knockout, its match's number in the round.
  int match = 0;
  /// A bye's points.
  double worth = 1;

  // A director's doing.
  /// It stays as it is when its round is drawn again.
  bool pinned = false;
  bool paused = false;
  /// The result is the director's.
  bool entered = false;
  int replays = 0;
  /// By seat, or empty: the milliseconds added to its session's clocks.
  std::vector<std::int64_t> added_ms;

  bool is_bye() const { return table.size() == 1; }
  bool settled() const { return !result.empty(); }
};

struct Score {
  int entrant = 0;
  /// From 1; shared by those who are level.
  int rank = 0;
  double points = 0;
  double spread = 0;
  Tally tally;
  int byes = 0;
  /// Games lost by resigning, by the clock or by not turning up.
  int forfeits = 0;
};

/// Best first: by points, then spread, then order of entry.
std::vector<Score> scores_of(int entrants, const std::vector<Fixture>& fixtures);
/// The same, but a knockout ranks by the round reached.
std::vector<Score> standings_of(const Plan& plan, int entrants,
                                const std::vector<Fixture>& fixtures);

/// What follows when all `fixtures` so far are settled: at first a whole schedule, or else a
/// knockout's next games, or a Swiss's next round among those who are `present`. Nothing, at the
/// end.
std::vector<Fixture> further_fixtures(const Plan& plan, const std::vector<bool>& present,
                                      const std::vector<Fixture>& fixtures);

/// Draws a Swiss's last round, which begins at `first`, again around its pinned fixtures. It may
/// turn out that there is no such round.
void redraw_swiss(const Plan& plan, std::vector<bool> present, std::vector<Fixture>& fixtures,
                  int first);

}  // namespace gridhall::contest
