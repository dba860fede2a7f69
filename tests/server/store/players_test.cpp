#include "tests/server/store/any_store.hpp"

namespace gridhall {
namespace {

using testing::ElementsAre;

TEST_P(AnyStore, FindsAPlayerByTheLatestTokenOnly) {
  PlayerRow player{7, "Zoë'; --", "zoë", false, "old", at(1)};
  store->commit({.players = {player}});
  EXPECT_EQ(store->name_owner("zoë"), 0);
  player.token_hash = "new";
  player.registered = true;
  store->commit({.players = {player}});
  EXPECT_EQ(store->player("old"), std::nullopt);
  EXPECT_EQ(store->player("new"), player);
  EXPECT_EQ(store->name_owner("zoë"), 7);
}

TEST_P(AnyStore, FreesTheNameOfAPlayerWhoIsNoLongerRegistered) {
  store->commit({.players = {{7, "Eve", "eve", true, "old", at(1)}}});
  const PlayerRow removed{7, "guest", "guest", false, "new", at(2)};
  store->commit({.players = {removed}});
  EXPECT_EQ(store->name_owner("eve"), 0);
  EXPECT_EQ(store->player_with_id(7), removed);
  EXPECT_EQ(store->player_with_id(8), std::nullopt);
}

TEST_P(AnyStore, KeepsBansUntilTheyAreLifted) {
  store->commit({.bans = {{"player:1", "first"}, {"address:::1", "second"}}});
  store->commit({.bans = {{"player:1", ""}, {"address:::1", "third"}}});
  EXPECT_EQ(store->live_sessions().bans, (Bans{{"address:::1", "third"}}));
}

TEST_P(AnyStore, ReadsOnlyAPlayersOwnRowOfAKeyThatManyUse) {
  Batch batch{.keys = {{"other", 7, at(1), "x"}}};
  for (int player = 1; player <= 40; ++player) batch.keys.push_back({"same", player, at(1), "y"});
  store->commit(batch);
  EXPECT_THAT(store->keys("same", 33), ElementsAre(batch.keys[33]));
  EXPECT_TRUE(store->keys("other", 6).empty());
  EXPECT_EQ(store->keys("same", 0).size(), Store::most_keys_read);
  EXPECT_THAT(store->keys("other", 0), ElementsAre(batch.keys[0]));
}

TEST_P(AnyStore, KeepsPrivacyForAsLongAsItsPlayer) {
  store->commit({.players = {{1, "a", "a", true, "a", at(1)}, {2, "b", "b", false, "b", at(1)}},
                 .hidden = {{1, true}, {2, true}},
                 .blocks = {{{1, 2}, "Zoë"}, {{1, 3}, "c"}, {{2, 1}, "a"}}});
  store->commit({.hidden = {{2, true}}, .blocks = {{{1, 3}, "d"}}});
  EXPECT_EQ(store->privacy(1), (Privacy{true, {{2, "Zoë"}, {3, "d"}}}));
  store->commit({.hidden = {{1, false}}, .blocks = {{{1, 3}, ""}}});
  EXPECT_EQ(store->privacy(2), (Privacy{true, {{1, "a"}}}));
  store->prune({at(5), at(5), at(5)});
  EXPECT_EQ(store->privacy(1), (Privacy{false, {{2, "Zoë"}}}));
  EXPECT_EQ(store->privacy(2), Privacy());
}

}  // namespace
}  // namespace gridhall
