#include <gmock/gmock.h>
#include "server/store/cluster_store.hpp"
#include "tests/server/store/test_database.hpp"

namespace gridhall {
namespace {

using testing::IsEmpty;

class Leases : public testing::Test {
 protected:
  void SetUp() override {
    if (test_database() == nullptr) GTEST_SKIP() << "EndToEnd.test_postgres runs these";
    url = new_test_store();
    first = open_postgres_store(url, true).store;
    second = open_postgres_store(url, true).store;
    first->commit(change("one"));
  }

  static Batch change(const std::string& record) {
    return {.sessions = {{.id = "game", .serial = 1, .status = Status::playing, .record = record}}};
  }

  void run_sql(const std::string& sql) const {
    postgres::Database database(url, "test");
    database.connect();
    database.run_script(sql);
  }

  std::string url;
  std::unique_ptr<Store> first;
  std::unique_ptr<Store> second;
};

TEST_F(Leases, OnlyTheOwnerWritesASession) {
  EXPECT_THROW(second->commit(change("two")), StoreError);
  EXPECT_THAT(second->live_sessions().records, IsEmpty());
  EXPECT_THAT(second->cluster().adopt(0, 1).sessions, IsEmpty());
  EXPECT_EQ(second->session("game").value().record, "one");
}

TEST_F(Leases, AReleasedSessionHasOneNewOwner) {
  first->commit({.cluster = {.released = {"game"}}});
  EXPECT_EQ(first->cluster().owner_of("game"), 0);
  EXPECT_EQ(second->cluster().adopt(0, 1).sessions.size(), 1);
  EXPECT_THAT(first->cluster().adopt(0, 1).sessions, IsEmpty());
  second->commit(change("two"));
  EXPECT_THROW(first->commit(change("three")), StoreError);
}

TEST_F(Leases, NoWriteSucceedsUnderAnEarlierFence) {
  const Fence before = first->cluster().owner_of("game").value();
  run_sql("UPDATE nodes SET fence = nextval('fences')");
  EXPECT_THROW(first->commit(change("two")), StoreError);
  const LiveSessions live = first->live_sessions();
  EXPECT_GT(live.membership.fence, before);
  EXPECT_THAT(live.records, testing::ElementsAre("one"));
}

TEST_F(Leases, ANodeThatStopsFreesItsSessions) {
  first.reset();
  const Adopted adopted = second->cluster().adopt(0, 1);
  ASSERT_EQ(adopted.sessions.size(), 1);
  EXPECT_TRUE(adopted.sessions[0].interrupted);
}

TEST_F(Leases, EachNoticeReachesTheOtherNodesOnce) {
  const std::string start = second->live_sessions().membership.cursor;
  first->commit({.cluster = {.notices = {"a", "b"}}});
  second->commit({.cluster = {.notices = {"own"}}});
  const Notices read = second->cluster().notices(start);
  EXPECT_THAT(read.texts, testing::ElementsAre("a", "b"));
  EXPECT_THAT(second->cluster().notices(read.cursor).texts, IsEmpty());
}

TEST_F(Leases, ALaterFormatIsSharedUnlessItSaysOtherwise) {
  run_sql("UPDATE gridhall SET format = format + 1");
  EXPECT_EQ(open_postgres_store(url, true).store->session("game").value().record, "one");
  run_sql("UPDATE gridhall SET oldest_sharer = format");
  EXPECT_THROW(open_postgres_store(url, true), StoreError);
}

}  // namespace

}  // namespace gridhall
