#include "server/store/postgres/contests.hpp"

#include "engine/names.hpp"
#include "server/store/postgres/schema.hpp"

namespace gridhall::postgres {
namespace {

/// From rows of the whole table.
std::vector<RatingRow> ratings_in(Rows found) {
  std::vector<RatingRow> rows;
  while (found.next()) {
    rows.push_back({found.text(1),
                    found.text(2),
                    {found.real(3), found.real(4), found.real(5)},
                    {found.number(6), found.number(7), found.number(8)},
                    found.time(9)});
  }
  return rows;
}

void write_ratings(Database& database, const std::vector<RatingRow>& rows) {
  using Row = RatingRow;
  database.run(
      "INSERT INTO ratings SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
      "ON CONFLICT (folded_name, pool) DO UPDATE SET rating = excluded.rating, "
      "deviation = excluded.deviation, volatility = excluded.volatility, wins = excluded.wins, "
      "draws = excluded.draws, losses = excluded.losses, last_game = excluded.last_game",
      column(rows, [](const Row& row) { return fold_name(row.name); }), column(rows, &Row::pool),
      column(rows, &Row::name), column(rows, [](const Row& row) { return row.rating.value; }),
      column(rows, [](const Row& row) { return row.rating.deviation; }),
      column(rows, [](const Row& row) { return row.rating.volatility; }),
      column(rows, [](const Row& row) { return row.tally.wins; }),
      column(rows, [](const Row& row) { return row.tally.draws; }),
      column(rows, [](const Row& row) { return row.tally.losses; }), column(rows, &Row::last_game));
}

void write_rated_games(Database& database, const std::vector<RatedGameRow>& rows) {
  using Row = RatedGameRow;
  database.run(
      "INSERT INTO rated_games (folded_name, pool, name, session, at, opponents, points, score, "
      "rating_before, rating_after) SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      column(rows, [](const Row& row) { return fold_name(row.name); }), column(rows, &Row::pool),
      column(rows, &Row::name), column(rows, &Row::session), column(rows, &Row::at),
      column(rows, &Row::opponents), column(rows, &Row::points), column(rows, &Row::score),
      column(rows, &Row::rating_before), column(rows, &Row::rating_after));
}

}  // namespace

std::vector<TournamentRow> tournaments_in(Rows found) {
  std::vector<TournamentRow> rows;
  while (found.next()) {
    rows.push_back({found.text(1), found.number(0), static_cast<Status>(found.number(2)),
                    found.time(3), found.text(4)});
  }
  return rows;
}

void Contests::write(const Batch& batch) {
  for (const TournamentRow& row : batch.tournaments) write(row);
  if (batch.results.empty() && batch.unrated.empty()) return;
  // Each result builds on the one before, whichever node stored that.
  take(db_, Lock::ratings);
  if (!batch.results.empty()) count(batch.results);
  for (const std::string& folded_name : batch.unrated) {
    db_.run("DELETE FROM ratings WHERE folded_name = $1", folded_name);
    db_.run("DELETE FROM rated_games WHERE folded_name = $1", folded_name);
  }
}

void Contests::count(const std::vector<ResultRow>& results) {
  using ByNameAndPool = std::map<std::pair<std::string, std::string>, RatingRow>;
  std::set<std::string> names;
  for (const ResultRow& result : results) {
    for (const std::string& name : result.names) names.insert(fold_name(name));
  }
  ByNameAndPool ratings;
  for (const RatingRow& row :
       ratings_in(db_.run("SELECT * FROM ratings WHERE folded_name = ANY($1)", column(names)))) {
    ratings[{fold_name(row.name), row.pool}] = row;
  }

  std::set<ByNameAndPool::key_type> changed;
  std::vector<RatedGameRow> games;
  for (const ResultRow& result : results) {
    const auto stored = [&](const std::string& name) -> std::optional<RatingRow> {
      const auto found = ratings.find({fold_name(name), result.pool});
      if (found == ratings.end()) return std::nullopt;
      return found->second;
    };
    for (const auto& [rating, game] : rate(result, stored)) {
      ratings[*changed.emplace(fold_name(rating.name), rating.pool).first] = rating;
      games.push_back(game);
    }
  }

  std::vector<RatingRow> rows;
  rows.reserve(changed.size());
  for (const auto& key : changed) rows.push_back(ratings.at(key));
  write_ratings(db_, rows);
  write_rated_games(db_, games);
}

void Contests::write(const TournamentRow& row) {
  db_.run(
      "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5) ON CONFLICT (serial) DO UPDATE SET "
      "status = $3, changed = $4, record = $5",
      row.serial, row.id, row.status, row.changed, row.record);
  if (row.fixtures.empty()) return;
  db_.run(
      "INSERT INTO fixtures SELECT $1, * FROM unnest($2, $3) ON CONFLICT (tournament, number) "
      "DO UPDATE SET fixture = excluded.fixture",
      row.serial, keys_of(row.fixtures), values_of(row.fixtures));
}

int Contests::prune(const Cutoffs& cutoffs, int budget) {
  const int games = db_.run(
                           "DELETE FROM rated_games WHERE at < $1 AND serial IN "
                           "(SELECT serial FROM rated_games ORDER BY serial LIMIT $2)",
                           cutoffs.sessions, budget)
                        .changed();
  const std::vector<std::int64_t> old =
      db_.run("SELECT serial FROM tournaments WHERE status = 2 AND changed < $1 LIMIT 1",
              cutoffs.sessions)
          .numbers();
  if (old.empty()) return games;
  db_.run("DELETE FROM fixtures WHERE tournament = $1", old.front());
  db_.run("DELETE FROM tournaments WHERE serial = $1", old.front());
  // One tournament may have that many fixtures, and another may be due.
  return games + budget;
}

std::vector<RatingRow> Contests::ratings_of(const std::string& name) {
  return ratings_in(
      db_.run("SELECT * FROM ratings WHERE folded_name = $1 ORDER BY pool", fold_name(name)));
}

std::vector<RatingRow> Contests::leaderboard(const std::string& pool, int offset, int limit) {
  return ratings_in(db_.run(
      "SELECT * FROM ratings WHERE pool = $1 ORDER BY rating DESC, folded_name LIMIT $2 OFFSET $3",
      pool, limit, offset));
}

std::vector<RatedGameRow> Contests::rated_games(const std::string& name, std::int64_t before_serial,
                                                int limit) {
  std::vector<RatedGameRow> rows;
  for (Rows found = db_.run("SELECT * FROM rated_games WHERE folded_name = $1 AND serial < $2 "
                            "ORDER BY serial DESC LIMIT $3",
                            fold_name(name), before_serial, limit);
       found.next();) {
    rows.push_back({found.number(0), found.text(2), found.text(3), found.text(4), found.time(5),
                    found.text(6), found.real(7), static_cast<int>(found.number(8)), found.real(9),
                    found.real(10)});
  }
  return rows;
}

std::optional<TournamentRow> Contests::tournament(const std::string& id) {
  auto rows = tournaments_in(db_.run("SELECT * FROM tournaments WHERE id = $1", id));
  if (rows.empty()) return std::nullopt;
  for (Rows found =
           db_.run("SELECT number, fixture FROM fixtures WHERE tournament = $1", rows[0].serial);
       found.next();) {
    rows[0].fixtures[found.number(0)] = found.text(1);
  }
  return std::move(rows[0]);
}

std::vector<TournamentRow> Contests::tournaments(std::int64_t before_serial, int limit) {
  return tournaments_in(
      db_.run("SELECT * FROM tournaments WHERE serial < $1 ORDER BY serial DESC LIMIT $2",
              before_serial, limit));
}

}  // namespace gridhall::postgres
