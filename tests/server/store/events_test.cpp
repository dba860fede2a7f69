#include "server/store/memory/memory_store.hpp"
#include "tests/server/store/any_store.hpp"
#include "tests/server/world/faulty_store.hpp"

namespace gridhall {
namespace {

using testing::ElementsAre;

TEST_P(AnyStore, ReadsEventsFromAnyPointThatIsKept) {
  SessionRow row = session_row(1, Status::playing);
  const std::vector<EventRow> events{
      {"s1", 1, "a"}, {"s1", 2, "b", "secret", 1, "receipt"}, {"s1", 3, "c"}};
  store->commit({.sessions = {row}, .events = events});
  EXPECT_THAT(store->events("s1", 1, 1), ElementsAre(events[1]));
  EXPECT_EQ(store->receipt("s1", 1), "receipt");
  EXPECT_EQ(store->receipt("s1", 2), std::nullopt);
  row.keep_events_from = 3;
  store->commit({.sessions = {row}});
  EXPECT_THAT(store->events("s1", 0, 9), ElementsAre(events[2]));
}

TEST_P(AnyStore, ReadsALongHistoryWhole) {
  std::vector<EventRow> events;
  for (int seq = 1; seq <= 500; ++seq) {
    // Now and then one is longer than the chunks that events are packed in.
    const std::string line(seq % 97 == 0 ? 20'000 : seq, static_cast<char>('a' + seq % 26));
    events.push_back({"s1", seq, line, "", seq, std::to_string(seq)});
  }
  store->commit({.sessions = {session_row(1, Status::playing)}, .events = events});
  EXPECT_TRUE(store->events("s1", 0, 999) == events);
  EXPECT_THAT(store->events("s1", 250, 2), ElementsAre(events[250], events[251]));
  EXPECT_EQ(store->receipt("s1", 3), "3");
}

TEST_P(AnyStore, ReadsAHistoryWholeAfterEachCommit) {
  std::vector<EventRow> events;
  for (int seq = 1; seq <= 20; ++seq) {
    events.push_back({"s1", seq, std::string(seq == 4 ? 9'000 : 100, 'a') + std::to_string(seq)});
    store->commit({.sessions = {session_row(1, Status::playing)}, .events = {events.back()}});
    ASSERT_TRUE(store->events("s1", 0, 99) == events) << seq;
  }
}

TEST_P(AnyStore, FindsEachReceiptAmongEventsThatHaveNone) {
  std::vector<EventRow> events;
  std::map<int, std::string> receipts;
  for (int turn = 1; turn <= 90; ++turn) {
    // Bots' moves have no receipt, and those that were stored long ago have no turn either.
    const bool is_old_bots = turn > 20 && turn < 55;
    if (!is_old_bots && turn % 3 != 0) receipts[turn] = std::to_string(turn);
    events.push_back(
        {"s1", std::ssize(events) + 1, "", "", is_old_bots ? 0 : turn, receipts[turn]});
    if (turn % 2 == 0) events.push_back({"s1", std::ssize(events) + 1});
  }
  store->commit({.sessions = {session_row(1, Status::playing)}, .events = events});
  for (int turn = 0; turn <= 92; ++turn) {
    EXPECT_EQ(store->receipt("s1", turn),
              receipts[turn].empty() ? std::nullopt : std::optional(receipts[turn]));
  }
}

TEST(Receipts, TakeAFewReadsOfALongHistory) {
  const auto memory = make_memory_store();
  Batch batch{.sessions = {session_row(1, Status::playing)}};
  for (int turn = 1; turn <= 20'000; ++turn)
    batch.events.push_back({"s1", turn, "", "", turn, "r"});
  memory->commit(batch);
  world::FaultyStore store(*memory);
  int reads = 0;
  store.read_fails = [&] { return ++reads > 30; };
  for (const int turn : {1, 777, 16'000, 20'000, 99'999}) {
    reads = 0;
    EXPECT_EQ(store.receipt("s1", turn).has_value(), turn <= 20'000);
  }
}

}  // namespace
}  // namespace gridhall
