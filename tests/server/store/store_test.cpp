#include <gmock/gmock.h>

#include "server/store/memory/memory_store.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "tests/scratch_folder.hpp"
#include "tests/server/store/test_database.hpp"
#include "tests/server/world/faulty_store.hpp"

namespace gridhall {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

Time at(int milliseconds) { return Time(Duration(milliseconds)); }

/// Its id and its record are both "s" and the serial.
SessionRow session_row(int serial, Status status, const std::string& game = "monsters") {
  const std::string id = "s" + std::to_string(serial);
  return {.id = id,
          .serial = serial,
          .game = game,
          .status = status,
          .changed = at(serial),
          .record = id};
}

std::vector<std::string> kinds_of_store() {
  if (test_database() == nullptr) return {"memory", "sqlite"};
  return {"memory", "sqlite", "postgresql"};
}

std::unique_ptr<Store> new_store(const std::string& kind, const std::filesystem::path& folder) {
  if (kind == "postgresql") return open_postgres_store(new_test_store(), false).store;
  return kind == "memory" ? make_memory_store() : open_data_folder(folder);
}

/// What every kind of store must do.
class AnyStore : public testing::TestWithParam<std::string> {
 protected:
  ScratchFolder folder;
  std::unique_ptr<Store> store = new_store(GetParam(), folder.path);
};

INSTANTIATE_TEST_SUITE_P(Store, AnyStore, testing::ValuesIn(kinds_of_store()),
                         [](const auto& kind) { return kind.param; });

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

TEST_P(AnyStore, ReadsOnlyAPlayersOwnRowOfAKeyThatManyUse) {
  Batch batch{.keys = {{"other", 7, at(1), "x"}}};
  for (int player = 1; player <= 40; ++player) batch.keys.push_back({"same", player, at(1), "y"});
  store->commit(batch);
  EXPECT_THAT(store->keys("same", 33), ElementsAre(batch.keys[33]));
  EXPECT_TRUE(store->keys("other", 6).empty());
  EXPECT_EQ(store->keys("same", 0).size(), Store::most_keys_read);
  EXPECT_THAT(store->keys("other", 0), ElementsAre(batch.keys[0]));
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

TEST_P(AnyStore, ListsASessionThatBecomesPublicAsItStarts) {
  SessionRow invitation = session_row(1, Status::waiting);
  invitation.listed = false;
  store->commit({.sessions = {invitation}});
  const ListQuery all{.before_serial = 9, .limit = 9};
  EXPECT_THAT(store->list(all), ElementsAre());
  store->commit({.sessions = {session_row(1, Status::playing)}});
  EXPECT_THAT(store->list(all), ElementsAre("s1"));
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
