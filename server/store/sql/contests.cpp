#include "server/store/sql/contests.hpp"

#include <algorithm>

#include "engine/names.hpp"

namespace gridhall::sql {
namespace {

/// From a statement that gives whole rows of their table, which start with the folded name.
std::vector<RatingRow> read_ratings(Database& database, const char* sql, const auto&... values) {
  std::vector<RatingRow> rows;
  for (auto& row : database.all<std::pair<std::string, RatingRow>>(sql, values...))
    rows.push_back(std::move(row.second));
  return rows;
}

}  // namespace

void Contests::write_tournaments(const Batch& batch) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::string_view> fixtures, acts;
  for (const TournamentRow& row : batch.tournaments) {
    db_.run(
        "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5) ON CONFLICT (serial) DO UPDATE SET "
        "status = $3, changed = $4, record = $5",
        row.serial, row.id, row.status, row.changed, row.record);
    for (const auto& [number, fixture] : row.fixtures) fixtures[{row.serial, number}] = fixture;
    for (const auto& [number, act] : row.acts) acts[{row.serial, number}] = act;
  }
  db_.run_over(fixtures,
               "INSERT INTO fixtures SELECT * FROM unnest($1, $2, $3) "
               "ON CONFLICT (tournament, number) DO UPDATE SET fixture = excluded.fixture");
  db_.run_over(acts,
               "INSERT INTO acts SELECT * FROM unnest($1, $2, $3) "
               "ON CONFLICT (tournament, number) DO UPDATE SET act = excluded.act");
}

void Contests::write_ratings(const Batch& batch) {
  if (!batch.results.empty()) count(batch.results);
  db_.run_over(batch.unrated, "DELETE FROM ratings WHERE folded_name = ANY($1)");
  db_.run_over(batch.unrated, "DELETE FROM rated_games WHERE folded_name = ANY($1)");
}

void Contests::count(const std::vector<ResultRow>& results) {
  std::set<std::string> names;
  for (const ResultRow& result : results) {
    for (const std::string& name : result.names) names.insert(fold_name(name));
  }
  // By folded name and pool.
  std::map<std::pair<std::string, std::string>, RatingRow> ratings, changed;
  for (const RatingRow& row :
       read_ratings(db_, "SELECT * FROM ratings WHERE folded_name = ANY($1)", names)) {
    ratings[{fold_name(row.name), row.pool}] = row;
  }

  std::vector<std::pair<std::string, RatedGameRow>> games;
  for (const ResultRow& result : results) {
    const auto stored = [&](const std::string& name) {
      const auto found = ratings.find({fold_name(name), result.pool});
      return found == ratings.end() ? std::nullopt : std::optional(found->second);
    };
    for (const auto& [rating, game] : rate(result, stored)) {
      const std::pair key(fold_name(rating.name), rating.pool);
      changed[key] = ratings[key] = rating;
      games.emplace_back(key.first, game);
    }
  }
  // In each, $2 is not wanted: the pool once more, and a serial that the table is to choose.
  db_.run_over(changed,
               "INSERT INTO ratings SELECT * FROM unnest($1, $3, $4, $5, $6, $7, $8, $9, $10, $11) "
               "ON CONFLICT (folded_name, pool) DO UPDATE SET rating = excluded.rating, "
               "deviation = excluded.deviation, volatility = excluded.volatility, "
               "wins = excluded.wins, draws = excluded.draws, losses = excluded.losses, "
               "last_game = excluded.last_game");
  db_.run_over(games,
               "INSERT INTO rated_games (folded_name, pool, name, session, at, opponents, points, "
               "score, rating_before, rating_after) "
               "SELECT * FROM unnest($1, $3, $4, $5, $6, $7, $8, $9, $10, $11)");
}

int Contests::prune(const Cutoffs& cutoffs, int budget) {
  const int games = db_.run(
      "DELETE FROM rated_games WHERE at < $1 AND serial IN "
      "(SELECT serial FROM rated_games ORDER BY serial LIMIT $2)",
      cutoffs.sessions, budget);
  const auto old = db_.one<std::int64_t>(
      "SELECT serial FROM tournaments WHERE status = 2 AND changed < $1 LIMIT 1", cutoffs.sessions);
  if (!old) return games;
  db_.run("DELETE FROM fixtures WHERE tournament = $1", *old);
  db_.run("DELETE FROM acts WHERE tournament = $1", *old);
  db_.run("DELETE FROM tournaments WHERE serial = $1", *old);
  // One tournament may have that many fixtures, and another may be due.
  return games + budget;
}

std::vector<RatingRow> Contests::ratings_of(const std::string& name) {
  return read_ratings(db_, "SELECT * FROM ratings WHERE folded_name = $1 ORDER BY pool",
                      fold_name(name));
}

std::vector<RatingRow> Contests::leaderboard(const std::string& pool, int offset, int limit) {
  // The rows before the page are counted off in the index alone.
  return read_ratings(
      db_,
      "SELECT ratings.* FROM (SELECT folded_name AS ranked FROM ratings WHERE pool = $1 "
      "ORDER BY rating DESC, folded_name LIMIT $2 OFFSET $3) page CROSS JOIN ratings "
      "WHERE folded_name = ranked AND pool = $1 ORDER BY rating DESC, folded_name",
      pool, limit, offset);
}

std::vector<RatedGameRow> Contests::rated_games(const std::string& name, std::int64_t before_serial,
                                                int limit) {
  // With `=` for the name, PostgreSQL may go through everyone's games in order of serial.
  return db_.all<RatedGameRow>(
      "SELECT serial, pool, name, session, at, opponents, points, score, rating_before, "
      "rating_after FROM rated_games WHERE folded_name IN ($1, $1) AND serial < $2 "
      "ORDER BY folded_name DESC, serial DESC LIMIT $3",
      fold_name(name), before_serial, limit);
}

std::optional<TournamentRow> Contests::tournament(const std::string& id) {
  auto row = db_.one<TournamentRow>("SELECT * FROM tournaments WHERE id = $1", id);
  if (row) {
    row->fixtures = db_.map<std::int64_t>(
        "SELECT number, fixture FROM fixtures WHERE tournament = $1", row->serial);
  }
  return row;
}

std::vector<TournamentRow> Contests::tournaments(const std::vector<std::string>& ids) {
  std::vector<TournamentRow> rows(ids.size());
  std::ranges::transform(ids, rows.begin(), [&](const auto& id) { return tournament(id).value(); });
  return rows;
}

std::vector<TournamentRow> Contests::tournaments(std::int64_t before_serial, int limit) {
  return db_.all<TournamentRow>(
      "SELECT * FROM tournaments WHERE serial < $1 ORDER BY serial DESC LIMIT $2", before_serial,
      limit);
}

std::optional<std::vector<std::string>> Contests::acts(const std::string& tournament,
                                                       std::int64_t after, int limit) {
  const auto serial =
      db_.one<std::int64_t>("SELECT serial FROM tournaments WHERE id = $1", tournament);
  if (!serial) return std::nullopt;
  return db_.all(
      "SELECT act FROM acts WHERE tournament = $1 AND number > $2 ORDER BY number LIMIT $3",
      *serial, after, limit);
}

}  // namespace gridhall::sql
