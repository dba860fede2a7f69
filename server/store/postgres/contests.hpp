#pragma once

#include "server/store/postgres/database.hpp"

namespace gridhall::postgres {

/// From rows of `serial, id, status, changed, record`.
std::vector<TournamentRow> tournaments_in(Rows found);

/// The tables of ratings and tournaments. Its writes belong inside a transaction.
class Contests final : public ContestStore {
 public:
  explicit Contests(Database& database) : db_(database) {}

  void write(const Batch& batch);
  /// Returns how many rated games and tournaments went.
  int prune(const Cutoffs& cutoffs, int budget);

  std::vector<RatingRow> ratings_of(const std::string& name) override;
  std::vector<RatingRow> leaderboard(const std::string& pool, int offset, int limit) override;
  std::vector<RatedGameRow> rated_games(const std::string& name, std::int64_t before_serial,
                                        int limit) override;
  std::optional<TournamentRow> tournament(const std::string& id) override;
  std::vector<TournamentRow> tournaments(std::int64_t before_serial, int limit) override;

 private:
  void count(const std::vector<ResultRow>& results);
  void write(const TournamentRow& row);

  Database& db_;
};

}  // namespace gridhall::postgres
