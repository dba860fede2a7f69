#include "server/store/memory/contests.hpp"

#include "engine/names.hpp"

namespace gridhall {

void MemoryContests::write(const Batch& batch) {
  for (const ResultRow& result : batch.results) {
    const auto stored = [&](const std::string& name) -> std::optional<RatingRow> {
      const auto& by_pool = rated_[fold_name(name)].by_pool;
      if (!by_pool.contains(result.pool)) return std::nullopt;
      return by_pool.at(result.pool);
    };
    for (auto& [rating, game] : rate(result, stored)) {
      const std::string name = fold_name(rating.name);
      Rated& rated = rated_[name];
      auto& ranking = rankings_[result.pool];
      ranking.erase({-rated.by_pool[result.pool].rating.value, name});
      ranking.emplace(-rating.rating.value, name);
      rated.by_pool[result.pool] = rating;
      games_by_age_.emplace_back(game.at, name);
      game.serial = ++games_rated_;
      rated.games.push_front(std::move(game));
    }
  }
  for (const std::string& name : batch.unrated) {
    for (const auto& [pool, row] : rated_[name].by_pool)
      rankings_.at(pool).erase({-row.rating.value, name});
    rated_.erase(name);
  }
  for (const TournamentRow& row : batch.tournaments) {
    TournamentRow& kept = tournaments_[row.serial];
    ended_tournaments_.erase({kept.changed, row.serial});
    if (row.status == Status::ended) ended_tournaments_.emplace(row.changed, row.serial);
    tournament_serials_[row.id] = row.serial;
    auto fixtures = std::move(kept.fixtures);
    for (const auto& [number, fixture] : row.fixtures) fixtures[number] = fixture;
    kept = {row.id, row.serial, row.status, row.changed, row.record, std::move(fixtures)};
    acts_[row.id].insert(row.acts.begin(), row.acts.end());
    last_serial_ = std::max(last_serial_, row.serial);
  }
}

bool MemoryContests::prune(const Cutoffs& cutoffs, int budget) {
  const auto is_due = [&](const auto& by_age) {
    return budget > 0 && !by_age.empty() && by_age.begin()->first < cutoffs.sessions;
  };
  for (; is_due(games_by_age_); games_by_age_.pop_front(), --budget) {
    // An operator may have removed the player since.
    const auto found = rated_.find(games_by_age_.front().second);
    if (found == rated_.end()) continue;
    std::deque<RatedGameRow>& games = found->second.games;
    if (!games.empty() && games.back().at < cutoffs.sessions) games.pop_back();
  }
  for (; is_due(ended_tournaments_); ended_tournaments_.erase(ended_tournaments_.begin())) {
    const auto old = tournaments_.extract(ended_tournaments_.begin()->second);
    tournament_serials_.erase(old.mapped().id);
    acts_.erase(old.mapped().id);
    budget -= 1 + static_cast<int>(old.mapped().fixtures.size());
  }
  return budget <= 0;
}

void MemoryContests::add_live(LiveSessions& live) const {
  live.last_serial = std::max(live.last_serial, last_serial_);
  for (const auto& [serial, row] : tournaments_) {
    if (row.status != Status::ended) live.tournaments.push_back(row);
  }
}

std::vector<RatingRow> MemoryContests::ratings_of(const std::string& name) {
  std::vector<RatingRow> rows;
  if (const auto found = rated_.find(fold_name(name)); found != rated_.end()) {
    for (const auto& [pool, row] : found->second.by_pool) rows.push_back(row);
  }
  return rows;
}

std::vector<RatingRow> MemoryContests::leaderboard(const std::string& pool, int offset, int limit) {
  std::vector<RatingRow> rows;
  const auto found = rankings_.find(pool);
  if (found == rankings_.end()) return rows;
  const auto& ranking = found->second;
  for (auto place = std::ranges::next(ranking.begin(), offset, ranking.end());
       place != ranking.end() && std::ssize(rows) < limit; ++place) {
    rows.push_back(rated_.at(place->second).by_pool.at(pool));
  }
  return rows;
}

std::vector<RatedGameRow> MemoryContests::rated_games(const std::string& name,
                                                      std::int64_t before_serial, int limit) {
  const auto found = rated_.find(fold_name(name));
  if (found == rated_.end()) return {};
  const std::deque<RatedGameRow>& games = found->second.games;
  const auto first =
      std::ranges::upper_bound(games, before_serial, std::greater(), &RatedGameRow::serial);
  return {first, first + std::min<std::ptrdiff_t>(limit, games.end() - first)};
}

std::optional<TournamentRow> MemoryContests::tournament(const std::string& id) {
  const auto found = tournament_serials_.find(id);
  if (found == tournament_serials_.end()) return std::nullopt;
  return tournaments_.at(found->second);
}

std::vector<TournamentRow> MemoryContests::tournaments(std::int64_t before_serial, int limit) {
  std::vector<TournamentRow> rows;
  for (auto entry = tournaments_.upper_bound(before_serial);
       entry != tournaments_.end() && std::ssize(rows) < limit; ++entry) {
    const TournamentRow& row = entry->second;
    rows.push_back({row.id, row.serial, row.status, row.changed, row.record});
  }
  return rows;
}

std::optional<std::vector<std::string>> MemoryContests::acts(const std::string& tournament,
                                                             std::int64_t after, int limit) {
  const auto log = acts_.find(tournament);
  if (log == acts_.end()) return std::nullopt;
  std::vector<std::string> page;
  for (auto entry = log->second.upper_bound(after);
       entry != log->second.end() && std::ssize(page) < limit; ++entry)
    page.push_back(entry->second);
  return page;
}

}  // namespace gridhall
