#pragma once

#include <deque>
#include <set>

#include "server/store/store.hpp"

namespace gridhall {

/// The memory store's ratings and tournaments.
class MemoryContests final : public ContestStore {
 public:
  void write(const Batch& batch);
  /// Says whether more is due than `budget` rows.
  bool prune(const Cutoffs& cutoffs, int budget);
  void add_live(LiveSessions& live) const;

  std::vector<RatingRow> ratings_of(const std::string& name) override;
  std::vector<RatingRow> leaderboard(const std::string& pool, int offset, int limit) override;
  std::vector<RatedGameRow> rated_games(const std::string& name, std::int64_t before_serial,
                                        int limit) override;
  std::optional<TournamentRow> tournament(const std::string& id) override;
  std::vector<TournamentRow> tournaments(std::int64_t before_serial, int limit) override;
  std::optional<std::vector<std::string>> acts(const std::string& tournament, std::int64_t after,
                                               int limit) override;

 private:
  struct Rated {
    std::map<std::string, RatingRow> by_pool;
    std::deque<RatedGameRow> games;
  };

  /// By folded name.
  std::map<std::string, Rated> rated_;
  /// By pool: each rating, negated so that the highest is first, and its folded name.
  std::map<std::string, std::set<std::pair<double, std::string>>> rankings_;
  /// The time and the folded name of each rated game, oldest first.
  std::deque<std::pair<Time, std::string>> games_by_age_;
  std::int64_t games_rated_ = 0;
  std::map<std::int64_t, TournamentRow, std::greater<>> tournaments_;
  std::map<std::string, std::int64_t> tournament_serials_;
  /// By tournament and number.
  std::map<std::string, std::map<std::int64_t, std::string>> acts_;
  std::set<std::pair<Time, std::int64_t>> ended_tournaments_;
  std::int64_t last_serial_ = 0;
};

}  // namespace gridhall
