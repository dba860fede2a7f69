#include "tests/server/store/any_store.hpp"

namespace gridhall {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

TEST_P(AnyStore, MergesChangedPagesAndDropsEmptyOnes) {
  SessionRow row = session_row(1, Status::playing);
  row.game_pages = {{0, "a"}, {1, "b"}, {2, "c"}};
  store->commit({.sessions = {row}});
  row.game_pages = {{1, ""}, {2, "d"}};
  row.game_head = "head";
  store->commit({.sessions = {row}});
  const SessionRow stored = store->session("s1").value();
  EXPECT_EQ(stored.game_pages, (std::map<std::int64_t, std::string>{{0, "a"}, {2, "d"}}));
  EXPECT_EQ(stored.game_head, "head");
  EXPECT_FALSE(store->session("s2"));
}

TEST_P(AnyStore, ReadsPagesInParts) {
  using Pages = std::map<std::int64_t, std::string>;
  SessionRow row = session_row(1, Status::playing);
  row.game_pages = {{0, "a"}, {7, "b"}, {9, "c"}};
  store->commit({.sessions = {row}});
  const SessionRow first = store->session_part("s1", 0, 2).value();
  EXPECT_EQ(first.game_pages, (Pages{{0, "a"}, {7, "b"}}));
  const SessionRow rest = store->session_part("s1", first.next_page.value(), 2).value();
  EXPECT_EQ(rest.game_pages, (Pages{{9, "c"}}));
  EXPECT_FALSE(rest.next_page);
}

TEST_P(AnyStore, ListsAndFindsSessionsByTheirState) {
  SessionRow hidden = session_row(5, Status::playing);
  hidden.listed = false;
  store->commit(
      {.players = {{7, "a", "a", false, "t"}},
       .sessions = {session_row(1, Status::ended), session_row(2, Status::waiting, "scrabble"),
                    session_row(3, Status::playing), session_row(4, Status::ended), hidden},
       .seats = {{7, "s1"}, {7, "s3"}, {7, "s4"}}});
  EXPECT_THAT(store->list({.before_serial = 9, .limit = 3}), ElementsAre("s4", "s3", "s2"));
  EXPECT_THAT(store->list({.game = "monsters", .before_serial = 4, .limit = 9}),
              ElementsAre("s3", "s1"));
  EXPECT_THAT(store->list({.status = Status::waiting, .before_serial = 9, .limit = 9}),
              ElementsAre("s2"));
  EXPECT_THAT(store->live_sessions().records, UnorderedElementsAre("s2", "s3", "s5"));
  EXPECT_THAT(store->ended_sessions(7, 9), ElementsAre("s4", "s1"));
}

TEST_P(AnyStore, OrdersAPlayersSessionsByTheirEndAndForgetsVacatedSeats) {
  SessionRow first = session_row(1, Status::waiting);
  store->commit({.sessions = {first, session_row(2, Status::ended)},
                 .seats = {{7, "s1"}, {7, "s2"}, {8, "s1"}, {9, "s1"}}});
  store->commit({.seats = {{8, "s1", true}, {9, "s1", true}, {9, "s1"}}});
  first.status = Status::ended;
  first.changed = at(9);
  store->commit({.sessions = {first}});
  EXPECT_THAT(store->ended_sessions(7, 9), ElementsAre("s1", "s2"));
  EXPECT_THAT(store->ended_sessions(7, 1), ElementsAre("s1"));
  EXPECT_TRUE(store->ended_sessions(8, 9).empty());
  EXPECT_THAT(store->ended_sessions(9, 9), ElementsAre("s1"));
}

TEST_P(AnyStore, ListsASessionThatBecomesPublicAsItStarts) {
  SessionRow invitation = session_row(1, Status::waiting);
  invitation.listed = false;
  store->commit({.sessions = {invitation}});
  const ListQuery all{.before_serial = 9, .limit = 9};
  EXPECT_THAT(store->list(all), ElementsAre());
  store->commit({.sessions = {session_row(1, Status::playing)}});
  EXPECT_THAT(store->list(all), ElementsAre("s1"));
}

}  // namespace
}  // namespace gridhall
