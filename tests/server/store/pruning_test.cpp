#include "tests/server/store/any_store.hpp"

namespace gridhall {
namespace {

TEST_P(AnyStore, PrunesInStepsAndGetsPastGuestsWhoMustStay) {
  constexpr int many = 2500;
  Batch batch{.sessions = {session_row(1, Status::playing), session_row(2, Status::ended)}};
  for (int id = 1; id <= many; ++id) {
    batch.players.push_back({id, "", "", false, std::to_string(id), at(1)});
    batch.seats.push_back({id, id < many ? "s1" : "s2"});
    batch.sessions[1].game_pages[id] = "page";
  }
  store->commit(batch);
  for (int sweep = 0; sweep < 2; ++sweep) {
    for (int steps = 0; store->prune({at(5), at(5), at(5)}); ++steps) {
      ASSERT_LT(steps, 30);
      const std::optional<SessionRow> row = store->session("s2");
      EXPECT_TRUE(!row || row->game_pages.size() == many);
    }
  }
  EXPECT_FALSE(store->session("s2"));
  EXPECT_FALSE(store->player_with_id(many));
  EXPECT_TRUE(store->player_with_id(many - 1));
}

TEST_P(AnyStore, PrunesOnlyWhatIsOldAndOver) {
  store->commit({.players = {{1, "a", "a", false, "guest"},
                             {2, "b", "b", true, "registered"},
                             {3, "c", "c", false, "seated"}},
                 .sessions = {session_row(1, Status::playing), session_row(2, Status::ended)},
                 .seats = {{3, "s1"}, {1, "s2"}},
                 .events = {{"s1", 1, "a"}, {"s2", 1, "b"}},
                 .keys = {{"old", 1, at(1), "x"}, {"new", 1, at(9), std::string("\0\xff", 2)}}});
  store->prune({at(5), at(0), at(5)});
  EXPECT_EQ(store->events("s1", 0, 9).size(), 1);
  EXPECT_EQ(store->events("s2", 0, 9).size(), 0);
  EXPECT_TRUE(store->session("s2"));
  EXPECT_TRUE(store->keys("old", 1).empty());
  EXPECT_EQ(store->keys("new", 1).at(0).sealed, std::string("\0\xff", 2));

  store->prune({at(5), at(5), at(5)});
  EXPECT_FALSE(store->session("s2"));
  EXPECT_FALSE(store->player("guest"));
  EXPECT_TRUE(store->player("registered") && store->player("seated"));
  EXPECT_EQ(store->live_sessions().last_serial, 2);
}

TEST_P(AnyStore, KeepsAnOldAssetWhileALiveSessionNeedsIt) {
  SessionRow row = session_row(1, Status::playing);
  row.asset = "old";
  store->keep_assets({{"old", "words"}, {"unused", "x"}});
  store->commit({.sessions = {row}});
  EXPECT_EQ(store->keep_assets({{"new", "y"}}), (Assets{{"old", "words"}}));
  EXPECT_EQ(store->asset("old"), "words");
  EXPECT_EQ(store->asset("unused"), std::nullopt);
  row.status = Status::ended;
  store->commit({.sessions = {row}});
  EXPECT_EQ(store->keep_assets({{"new", "y"}}), Assets{});
}

}  // namespace
}  // namespace gridhall
