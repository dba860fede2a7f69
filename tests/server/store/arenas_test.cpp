#include "tests/server/store/any_store.hpp"

namespace gridhall {
namespace {

using testing::ElementsAre;

TEST_P(AnyStore, FindsArenasByAgeOrganiserAndWhenTheyAreDue) {
  store->commit({.arenas = {.rows = {{"a", 7, at(1), at(30), "A"},
                                     {"b", 7, at(2), Time::max(), "B"},
                                     {"c", 8, at(3), at(20), "C"}}}});
  store->commit({.arenas = {.rows = {{"a", 7, at(1), at(10), "A2"}}, .deleted = {"b"}}});
  ArenaStore& arenas = store->arenas();
  EXPECT_THAT(arenas.due(at(20), 5), ElementsAre("a", "c"));
  EXPECT_THAT(arenas.due(at(19), 5), ElementsAre("a"));
  EXPECT_EQ(arenas.list(1, 5).at(0).summary, "A2");
  EXPECT_EQ(arenas.count(7), 1);
  EXPECT_EQ(arenas.count(0), 2);
  EXPECT_FALSE(arenas.exists("b"));
}

TEST_P(AnyStore, KeepsAnArenasItemsUntilTheyAreDropped) {
  const std::string bytes("\0\xff'", 3);
  Batch batch;
  for (int number = 100; number < 300; ++number)
    batch.arenas.items["a/" + std::to_string(number)] = Compressed::of(bytes);
  batch.arenas.items["a/1"] = batch.arenas.items["b/"] = {};
  store->commit(batch);
  ArenaStore& arenas = store->arenas();
  EXPECT_EQ(arenas.item("a/100")->expanded(), bytes);
  EXPECT_EQ(arenas.item("a/1")->expanded(), "");
  EXPECT_FALSE(arenas.item("a/10"));
  EXPECT_THAT(arenas.items("a/100", "a/110", 2),
              ElementsAre(testing::Key("a/108"), testing::Key("a/109")));

  store->commit({.arenas = {.dropped = {"a/1", "a/1"}}});
  while (store->prune({})) {
  }
  EXPECT_EQ(arenas.items("", "c", 1000).size(), 101);
}

}  // namespace
}  // namespace gridhall
