#include <gmock/gmock.h>
#include <deque>
#include "server/store/cluster_store.hpp"
#include "tests/server/store/test_database.hpp"
#include "tests/server/world/shared_store.hpp"

namespace gridhall {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

void run_sql(const std::string& url, const std::string& sql) {
  postgres::Database database(url, "test");
  database.connect();
  database.run_script(sql);
}

/// Two nodes on PostgreSQL, or on the simulator's model of it.
class Nodes : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!is_model()) {
      if (test_database() == nullptr) GTEST_SKIP() << "EndToEnd.test_postgres runs these";
      url = new_test_store();
    }
    first = open();
    second = open();
    first->commit(change("one"));
  }

  static bool is_model() { return GetParam() == "model"; }

  static Batch change(const std::string& record) {
    return {.sessions = {{.id = "game", .serial = 1, .status = Status::playing, .record = record}}};
  }

  std::shared_ptr<Store> open() {
    if (!is_model()) return open_postgres_store(url, true).store;
    world::SharedStore& store = models.emplace_back(database);
    store.open();
    return {&store, [](world::SharedStore* done_with) { done_with->close(); }};
  }

  void raise_fences() {
    if (!is_model()) return run_sql(url, "UPDATE nodes SET fence = nextval('fences')");
    for (auto& [node, member] : database.members) member.fence = ++database.last_fence;
  }

  std::string url;
  world::Timeline timeline;
  world::Database database{timeline};
  std::deque<world::SharedStore> models;
  std::shared_ptr<Store> first;
  std::shared_ptr<Store> second;
};

INSTANTIATE_TEST_SUITE_P(Leases, Nodes, testing::Values("postgresql", "model"),
                         [](const auto& store) { return store.param; });

TEST_P(Nodes, OnlyTheOwnerWritesASession) {
  EXPECT_THROW(second->commit(change("two")), StoreError);
  EXPECT_THAT(second->live_sessions().records, IsEmpty());
  EXPECT_THAT(second->cluster().adopt(0, 1).sessions, IsEmpty());
  EXPECT_EQ(second->session("game").value().record, "one");
}

TEST_P(Nodes, HoldingsCountOnOtherNodesUntilTheyAreReplacedOrTheirLeaseGoes) {
  const auto counted_by = [](Store& store) { return store.cluster().holdings_elsewhere({7, 8}); };
  first->commit({.cluster = {.holdings = {{"game", 7, {1, 1, 25}}, {"game", 8, {1}}},
                             .attendance = {{7, "here"}},
                             .analyses = {{7, 2}}}});
  EXPECT_THAT(counted_by(*first), ElementsAre(Pair(7, Holdings()), Pair(8, Holdings())));
  EXPECT_THAT(counted_by(*second), ElementsAre(Pair(7, Holdings{1, 3, 25}), Pair(8, Holdings{1})));

  first->commit({.cluster = {.released = {"game"}, .holdings = {{"game", 7, {1, 1, 36}}}}});
  EXPECT_THAT(counted_by(*first), ElementsAre(Pair(7, Holdings{1, 1, 36}), Pair(8, Holdings())));
  second->cluster().adopt(0, 1);
  second->commit({.sessions = {{.id = "game", .serial = 1, .status = Status::ended}}});
  EXPECT_EQ(counted_by(*first).at(7), Holdings());
}

TEST_P(Nodes, AReleasedSessionGoesToTheShareThatItIsMeantFor) {
  for (const int share : {2, 0, 1}) {
    first->commit({.cluster = {.released = {"game"}, .lots = {{"game", {share, 3}}}}});
    EXPECT_EQ(first->cluster().adopt(share, 3).sessions.size(), 1);
  }
}

TEST_P(Nodes, AReleasedSessionHasOneNewOwner) {
  first->commit({.cluster = {.released = {"game"}}});
  EXPECT_EQ(first->cluster().owner_of("game"), 0);
  EXPECT_EQ(second->cluster().adopt(0, 1).sessions.size(), 1);
  EXPECT_THAT(first->cluster().adopt(0, 1).sessions, IsEmpty());
  second->commit(change("two"));
  EXPECT_THROW(first->commit(change("three")), StoreError);
}

TEST_P(Nodes, NoWriteSucceedsUnderAnEarlierFence) {
  const Fence before = first->cluster().owner_of("game").value();
  raise_fences();
  EXPECT_THROW(first->commit(change("two")), StoreError);
  const LiveSessions live = first->live_sessions();
  EXPECT_GT(live.membership.fence, before);
  EXPECT_THAT(live.records, ElementsAre("one"));
}

TEST_P(Nodes, ANodeThatStopsFreesItsSessions) {
  first.reset();
  const Adopted adopted = second->cluster().adopt(0, 1);
  ASSERT_EQ(adopted.sessions.size(), 1);
  EXPECT_TRUE(adopted.sessions[0].interrupted);
}

TEST_P(Nodes, EachNoticeReachesTheOtherNodesOnce) {
  const std::string start = second->live_sessions().membership.cursor;
  first->commit({.cluster = {.notices = {"a", "b"}}});
  second->commit({.cluster = {.notices = {"own"}}});
  const Notices read = second->cluster().notices(start);
  EXPECT_THAT(read.texts, ElementsAre("a", "b"));
  EXPECT_THAT(second->cluster().notices(read.cursor).texts, IsEmpty());
}

TEST_P(Nodes, AClaimLastsUntilItIsEndedOrItsNodeStartsAgain) {
  EXPECT_TRUE(first->cluster().claim("name"));
  second->commit({.cluster = {.ended_claims = {"name"}}});
  EXPECT_FALSE(second->cluster().claim("name"));
  first->commit({.cluster = {.ended_claims = {"name"}}});
  EXPECT_TRUE(second->cluster().claim("name"));
  second->live_sessions();
  EXPECT_TRUE(first->cluster().claim("name"));
}

TEST_P(Nodes, OnlyAConnectionsLatestAnswerIsKept) {
  const NodeId gateway = second->live_sessions().membership.node;
  first->commit({.cluster = {.answers = {{gateway, 7, 2, "newer"}}}});
  first->commit({.cluster = {.answers = {{gateway, 7, 1, "older"}}}});
  EXPECT_EQ(second->cluster().answer(7, 2), "newer");
  EXPECT_EQ(second->cluster().answer(7, 1), std::nullopt);
  EXPECT_EQ(first->cluster().answer(7, 2), std::nullopt);
}

TEST_P(Nodes, SeeksAreTakenAllTogetherAndByOneNode) {
  first->cluster().offer_seeks({{1, "a"}, {2, "b"}});
  EXPECT_THAT(second->cluster().offer_seeks({{3, "c"}}), ElementsAre(Pair(1, "a"), Pair(2, "b")));
  EXPECT_TRUE(second->cluster().take_seeks({1, 3}));
  EXPECT_FALSE(first->cluster().take_seeks({1, 2}));
  EXPECT_THAT(first->cluster().withdraw_seeks({1, 2}), ElementsAre(2));
  second->live_sessions();
  EXPECT_THAT(second->cluster().offer_seeks({}), ElementsAre(Pair(1, "a")));
  EXPECT_THAT(first->cluster().offer_seeks({}), IsEmpty());
}

TEST_P(Nodes, AfterAFailureNothingWorksUntilTheNodeStartsAgain) {
  EXPECT_THROW(second->commit(change("two")), StoreError);
  EXPECT_THROW(second->cluster().peers(), StoreError);
  EXPECT_THROW(second->commit({.heartbeat = true}), StoreError);
  second->live_sessions();
  EXPECT_EQ(second->cluster().peers().size(), 2);
}

TEST(Leases, ANodeOfTheFirstFormatStillReadsAndWritesSeats) {
  if (test_database() == nullptr) GTEST_SKIP() << "EndToEnd.test_postgres runs these";
  const std::string url = new_test_store();
  const auto store = open_postgres_store(url, true).store;
  store->commit({.sessions = {{.id = "game", .serial = 1}}});
  run_sql(url, R"(
    INSERT INTO seats (player, session) VALUES (7, 'game');
    UPDATE sessions SET status = 2;
    SELECT session FROM seats, LATERAL (SELECT ended FROM sessions WHERE id = session OFFSET 0) s
      WHERE player = 7 AND ended IS NOT NULL)");
  EXPECT_THAT(store->ended_sessions(7, 9), ElementsAre("game"));
  EXPECT_THAT(store->cluster().unfinished_sessions_of(7), IsEmpty());
}

TEST(Leases, TheClusterKeepsTheNameThatANodeOfAnOlderReleaseKnows) {
  if (test_database() == nullptr) GTEST_SKIP() << "EndToEnd.test_postgres runs this";
  const std::string url = new_test_store();
  const auto store = open_postgres_store(url, true).store;
  const auto name = [&] { return store->live_sessions().membership.cluster; };
  const std::string older_node_enrols =
      "INSERT INTO nodes (id, fence, slot) VALUES (7, nextval('fences'), 9) "
      "ON CONFLICT (id) DO UPDATE SET fence = excluded.fence";
  const std::string first = name();
  run_sql(url, older_node_enrols);
  store->commit({.heartbeat = true});
  EXPECT_EQ(name(), first);

  run_sql(url, "UPDATE gridhall SET started = started - interval '1 day'");
  EXPECT_NE(name(), first);
  run_sql(url, older_node_enrols);
  EXPECT_THROW(store->commit({.heartbeat = true}), StoreError);
  EXPECT_EQ(name(), first);
}

TEST(Leases, AServerNoticesThatItsCommitsHaveBeenUndone) {
  if (test_database() == nullptr) GTEST_SKIP() << "EndToEnd.test_postgres runs this";
  const std::string url = new_test_store();
  const auto store = open_postgres_store(url, false).store;
  store->commit({.heartbeat = true});
  EXPECT_FALSE(store->live_sessions().membership.restored);
  run_sql(url, "UPDATE nodes SET commits = 0");
  EXPECT_THROW(store->commit({.heartbeat = true}), StoreError);
  EXPECT_TRUE(store->live_sessions().membership.restored);
  EXPECT_FALSE(store->live_sessions().membership.restored);
}

TEST(Leases, ALaterFormatIsSharedUnlessItSaysOtherwise) {
  if (test_database() == nullptr) GTEST_SKIP() << "EndToEnd.test_postgres runs this";
  const std::string url = new_test_store();
  const std::unique_ptr<Store> running = open_postgres_store(url, true).store;
  running->commit({.sessions = {{.id = "game", .serial = 1, .record = "one"}}});
  run_sql(url, "UPDATE gridhall SET format = format + 1");
  EXPECT_EQ(open_postgres_store(url, true).store->session("game").value().record, "one");
  run_sql(url, "UPDATE gridhall SET oldest_sharer = format");
  EXPECT_THROW(open_postgres_store(url, true), StoreError);
}

}  // namespace

}  // namespace gridhall
