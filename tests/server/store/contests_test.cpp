#include "tests/server/store/any_store.hpp"

namespace gridhall {
namespace {

TEST_P(AnyStore, RatesResultsInOrderAndKeepsRatingsPastTheirGames) {
  const ResultRow ann_wins{"pool", "s1", at(1), {"Ann", "bot:x"}, {{2}, {1}}};
  ResultRow ann_resigns = ann_wins;
  ann_resigns.standings[0].withdrawn = true;
  store->commit({.results = {ann_wins, ann_resigns}});
  ContestStore& contests = store->contests();

  const std::vector<RatedGameRow> games = contests.rated_games("ANN", 99, 9);
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[0].rating_before, games[1].rating_after);
  EXPECT_EQ(contests.rated_games("Ann", games[0].serial, 9).size(), 1);
  store->prune({at(5), at(5), at(5)});
  EXPECT_TRUE(contests.rated_games("Ann", 99, 9).empty());
  EXPECT_EQ(contests.leaderboard("pool", 1, 9), contests.ratings_of("ann"));
  EXPECT_EQ(contests.ratings_of("ann").at(0).rating.value, games[0].rating_after);
  EXPECT_EQ(contests.ratings_of("ann").at(0).tally, (contest::Tally{1, 0, 1}));
}

TEST_P(AnyStore, KeepsPoolsApartAndRemovesOnlyTheUnrated) {
  const ResultRow first{"a", "s1", at(1), {"Ann", "Bob", "Cy"}, {{3}, {2}, {1}}};
  ResultRow second = first;
  second.pool = "b";
  store->commit({.results = {first, second}});
  store->commit({.results = {second}, .unrated = {"bob", "cy"}});
  ContestStore& contests = store->contests();
  EXPECT_EQ(contests.ratings_of("Ann").at(0).tally.wins, 1);
  EXPECT_EQ(contests.ratings_of("Ann").at(1).tally.wins, 2);
  EXPECT_EQ(contests.leaderboard("b", 0, 9).size(), 1);
  EXPECT_EQ(contests.rated_games("Ann", 99, 9).size(), 3);
  EXPECT_TRUE(contests.rated_games("Cy", 99, 9).empty());
}

TEST_P(AnyStore, PagesATournamentsLogAndPrunesItWithTheTournament) {
  using Page = std::vector<std::string>;
  TournamentRow row{"t", 7, Status::playing, at(1), "record"};
  store->commit({.tournaments = {row}});
  EXPECT_EQ(store->contests().acts("t", 0, 9), Page());
  row.acts = {{1, "a"}, {2, "b"}};
  store->commit({.tournaments = {row}});
  row.acts = {{3, "c"}};
  row.status = Status::ended;
  store->commit({.tournaments = {row}});
  EXPECT_EQ(store->contests().acts("t", 0, 2), Page({"a", "b"}));
  EXPECT_EQ(store->contests().acts("t", 2, 2), Page({"c"}));
  store->prune({at(5), at(5), at(5)});
  EXPECT_EQ(store->contests().acts("t", 0, 9), std::nullopt);
}

TEST_P(AnyStore, MergesATournamentsFixturesAndPrunesItOnceEnded) {
  TournamentRow row{"t", 7, Status::playing, at(1), "old", {{0, "a"}, {1, "b"}}};
  store->commit({.tournaments = {row}});
  row.fixtures = {{1, "c"}};
  store->commit({.tournaments = {row}});
  store->prune({at(5), at(5), at(5)});
  EXPECT_EQ(store->live_sessions().tournaments.at(0).fixtures,
            (std::map<std::int64_t, std::string>{{0, "a"}, {1, "c"}}));
  row.status = Status::ended;
  store->commit({.tournaments = {row}});
  EXPECT_TRUE(store->live_sessions().tournaments.empty());
  EXPECT_EQ(store->contests().tournaments(8, 9).size(), 1);
  store->prune({at(5), at(5), at(5)});
  EXPECT_FALSE(store->contests().tournament("t"));
  EXPECT_EQ(store->live_sessions().last_serial, 7);
}

}  // namespace
}  // namespace gridhall
