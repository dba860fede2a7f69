#pragma once

#include "server/store/rows.hpp"

namespace gridhall {

/// The part of a Store that reads ratings and tournaments. Names match in their folded form.
class ContestStore {
 public:
  virtual ~ContestStore() = default;

  /// In order of pool.
  virtual std::vector<RatingRow> ratings_of(const std::string& name) = 0;
  /// Highest rating first.
  virtual std::vector<RatingRow> leaderboard(const std::string& pool, int offset, int limit) = 0;
  /// Highest serial first.
  virtual std::vector<RatedGameRow> rated_games(const std::string& name, std::int64_t before_serial,
                                                int limit) = 0;

  virtual std::optional<TournamentRow> tournament(const std::string& id) = 0;
  /// Without their fixtures, highest serial first.
  virtual std::vector<TournamentRow> tournaments(std::int64_t before_serial, int limit) = 0;
  /// The entries of its log whose numbers follow `after`, or nothing if there is no such
  /// tournament.
  virtual std::optional<std::vector<std::string>> acts(const std::string& tournament,
                                                       std::int64_t after, int limit) = 0;
};

}  // namespace gridhall
