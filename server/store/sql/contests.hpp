#pragma once

#include "server/store/sql/database.hpp"

namespace gridhall::sql {

/// The tables of ratings and tournaments. Its writes belong inside a transaction.
class Contests final : public ContestStore {
 public:
  explicit Contests(Database& database) : db_(database) {}

  void write_tournaments(const Batch& batch);
  /// Each result builds on the one before, so only one transaction at a time may do this.
  void write_ratings(const Batch& batch);
  /// Returns how many rows went, or at least `budget` if more may be due.
  int prune(const Cutoffs& cutoffs, int budget);
  /// With their fixtures. They must exist.
  std::vector<TournamentRow> tournaments(const std::vector<std::string>& ids);

  std::vector<RatingRow> ratings_of(const std::string& name) override;
  std::vector<RatingRow> leaderboard(const std::string& pool, int offset, int limit) override;
  std::vector<RatedGameRow> rated_games(const std::string& name, std::int64_t before_serial,
                                        int limit) override;
  std::optional<TournamentRow> tournament(const std::string& id) override;
  std::vector<TournamentRow> tournaments(std::int64_t before_serial, int limit) override;
  std::optional<std::vector<std::string>> acts(const std::string& tournament, std::int64_t after,
                                               int limit) override;

 private:
  void count(const std::vector<ResultRow>& results);

  Database& db_;
};

}  // namespace gridhall::sql
