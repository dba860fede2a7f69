// What a cluster shares out: each player's limits, and its sessions when a node joins.

#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

/// Ann is signed in on each of three nodes.
class SharedLimits : public testing::Test {
 protected:
  SharedLimits() {
    world.pass(1s);
    for (int node = 0; node < world.size(); ++node) {
      ann.emplace_back(world, node)
          .must(node == 0 ? "register ann" : "hello token=" + ann[0].token);
    }
  }

  World world{settings_with([](Settings& settings) {
                settings.player_sessions.value = 3;
                settings.player_bot_games.value = 2;
                settings.player_cells.value = 1000;
                settings.player_tournaments.value = 2;
                settings.invites.value = 2;
              }),
              0, 3};
  std::deque<Visitor> ann;
};

TEST_F(SharedLimits, SessionsCountWhereverTheyWereCreatedOrJoined) {
  Visitor bob(world, 2);
  const std::string grid = bob.must("create monsters").at("session");
  const std::string other = bob.must("create monsters").at("session");
  ann[0].must("create scrabble seats=me,open");
  ann[1].must("create scrabble seats=me,open");
  ann[0].must("join " + grid);
  for (Visitor& each : ann) {
    EXPECT_THAT(each.verdict("create scrabble seats=me,open"), HasSubstr("max-player-sessions"));
    EXPECT_THAT(each.verdict("join " + other), HasSubstr("max-player-sessions"));
    each.must("join " + grid);
  }
  ann[1].must("leave session=" + grid);
  ann[0].must("create scrabble seats=me,open");
}

TEST_F(SharedLimits, AGameThatEndsFreesItsPlaceOnEveryNode) {
  for (int count = 0; count < 3; ++count) ann[0].must("create scrabble seats=me,open");
  EXPECT_THAT(ann[1].verdict("create scrabble seats=me,open"), HasSubstr("max-player-sessions"));
  ann[0].must("resign session=" + ann[0].state().at("session").get<std::string>());
  ann[1].must("create scrabble seats=me,open");
}

TEST_F(SharedLimits, CellsAndTournamentsCount) {
  ann[0].must("create monsters width=25 height=25");
  EXPECT_THAT(ann[1].verdict("create monsters width=25 height=25"), HasSubstr("max-player-cells"));
  ann[0].must("organise monsters");
  const std::string id = ann[1].must("organise monsters").at("tournament");
  EXPECT_THAT(ann[2].verdict("organise monsters"), HasSubstr("max-player-tournaments"));
  ann[0].must("cancel " + id);
  ann[2].must("organise monsters");
}

TEST_F(SharedLimits, GamesWithBotsAndAnalysesCount) {
  ann[0].must("create scrabble seats=me,bot:greedy");
  world.delay = [](Wait what) { return what == Wait::thinking ? 100ms : 0ms; };
  ann[0].must("analyze work=5");
  EXPECT_THAT(ann[1].verdict("create scrabble seats=me,bot:greedy"),
              HasSubstr("max-player-bot-games"));
  world.pass(1s);
  ann[1].must("create scrabble seats=me,bot:greedy");
  EXPECT_THAT(ann[2].verdict("create scrabble seats=me,bot:greedy"),
              HasSubstr("max-player-bot-games"));
}

TEST_F(SharedLimits, InvitationsInAMinuteCount) {
  Visitor(world, 0).must("register bob");
  for (const int node : {0, 1}) ann[node].must("invite bob");
  world.pass(100ms);
  EXPECT_THAT(ann[2].verdict("invite bob"), HasSubstr("max-invites"));
}

TEST_F(SharedLimits, RequestsOnAllNodesAtOnceTakeOnlyWhatIsLeft) {
  ann[0].must("create scrabble seats=me,open");
  world.delay = [](Wait what) { return what == Wait::disk ? 5ms : 0ms; };
  for (Visitor& each : ann) each.ask("create scrabble seats=me,open");
  world.pass(2s);
  std::vector<Json> codes;
  for (Visitor& each : ann) codes.push_back(each.next_reply()["error"]["code"]);
  EXPECT_THAT(codes, testing::UnorderedElementsAre(Json(), Json(), Json("limit_reached")));
  EXPECT_THAT(world.database.claims, testing::IsEmpty());
}

TEST_F(SharedLimits, SessionsCountWhileTheyChangeHandsAndAfter) {
  for (int count = 0; count < 3; ++count) ann[0].must("create scrabble seats=me,open");
  world.node(0).crash();
  for (Duration waited = 0s; waited < 2 * lease_length; waited += 100ms) {
    EXPECT_THAT(ann[1].verdict("create scrabble seats=me,open"), HasSubstr("max-player-sessions"));
    world.pass(100ms);
  }
}

TEST_F(SharedLimits, SessionsOfANodeThatKeptNoHoldingsCountOnceTheyAreAdopted) {
  for (int count = 0; count < 3; ++count) ann[0].must("create scrabble seats=me,open");
  world.database.holdings.clear();
  world.node(0).exit();
  world.pass(2s);
  for (const int node : {1, 2})
    EXPECT_THAT(ann[node].verdict("create scrabble seats=me,open"),
                HasSubstr("max-player-sessions"));
}

TEST_F(SharedLimits, ASeekWaitsForAPlaceAndKeepsNobodyElseWaiting) {
  std::string id;
  for (int count = 0; count < 3; ++count)
    id = ann[0].must("create scrabble seats=me,open").at("session");
  Visitor bob(world, 2);
  Visitor eve(world, 2);
  bob.must("seek monsters");
  ann[1].must("seek monsters");
  world.pass(3s);
  EXPECT_TRUE(ann[1].event("matched").is_null());
  eve.must("seek monsters");
  world.pass(1s);
  EXPECT_FALSE(eve.event("matched").is_null());

  bob.must("seek monsters");
  ann[0].must("resign session=" + id);
  world.pass(3s);
  EXPECT_FALSE(ann[1].event("matched").is_null());
}

TEST_F(SharedLimits, ATournamentsGamesCountAgainstItsOrganiserWhereverTheyGo) {
  const std::string id = ann[0].must("organise monsters size=8").at("tournament");
  std::deque<Visitor> entrants;
  for (int count = 0; count < 8; ++count) entrants.emplace_back(world, 1).must("enter " + id);
  world.pass(5s);
  EXPECT_EQ(world.database.sessions.size(), 3);
}

/// Ann and Bob play on the first node, and the others have yet to start.
class NewNode : public testing::Test {
 protected:
  NewNode() {
    for (const int node : {1, 2}) world.node(node).exit();
    world.pass(1s);
  }

  std::vector<std::int64_t> loads() const {
    std::vector<std::int64_t> counts;
    counts.reserve(world.stores.size());
    for (const SharedStore& store : world.stores) {
      counts.push_back(std::ranges::count(world.database.leases, store.node(),
                                          [](const auto& lease) { return lease.second.node; }));
    }
    return counts;
  }

  void create(int count) {
    for (; count > 0; --count) ann.must("create monsters");
  }

  World world{{}, 0, 3};
  Visitor ann{world, 0};
  Visitor bob{world, 0};
};

TEST_F(NewNode, TakesItsShareOnceAndLogsIt) {
  create(30);
  world.node(1).start();
  world.pass(10s);
  EXPECT_THAT(loads(), testing::ElementsAre(15, 15, 0));
  EXPECT_THAT(world.reports, testing::Contains(HasSubstr("as its share, 15 in all")));
  world.node(2).start();
  world.pass(10s);
  EXPECT_THAT(loads(), testing::ElementsAre(10, 10, 10));

  create(30);
  world.pass(60s);
  EXPECT_THAT(loads(), testing::ElementsAre(40, 10, 10));
  EXPECT_EQ(world.database.takeovers, 25);
}

TEST_F(NewNode, AndAnotherAtOnceMoveNoGameTwice) {
  create(30);
  for (const int node : {1, 2}) world.node(node).start();
  world.pass(20s);
  EXPECT_THAT(loads(), testing::ElementsAre(10, 10, 10));
  EXPECT_EQ(world.database.takeovers, 20);
}

TEST_F(NewNode, TakesALargeShareInSteps) {
  create(600);
  world.node(1).start();
  for (std::int64_t before = 0, seconds = 0; seconds < 8; ++seconds) {
    world.pass(1s);
    EXPECT_LE(loads()[1] - std::exchange(before, loads()[1]), 250);
  }
  EXPECT_THAT(loads(), testing::ElementsAre(300, 300, 0));
}

TEST_F(NewNode, GoesOnWithTheClocksAsTheyWere) {
  const std::array games{start_game(ann, bob, "scrabble total_seconds=60"),
                         start_game(ann, bob, "scrabble total_seconds=60")};
  world.pass(10s);
  world.node(1).start();
  world.pass(10s);
  ASSERT_THAT(loads(), testing::ElementsAre(1, 1, 0));
  for (const std::string& game : games) {
    ann.must("pass session=" + game);
    EXPECT_THAT(int_at(bob.event("passed"), "charged_ms"),
                testing::AllOf(testing::Ge(18'500), testing::Le(20'000)));
    EXPECT_EQ(bob.event("turn")["turn"], 2);
  }
}

TEST_F(NewNode, TakesNothingWhileTheClocksAreStopped) {
  create(10);
  world.buses[1]->plugged_in = false;
  world.node(1).start();
  world.pass(30s);
  EXPECT_THAT(loads(), testing::ElementsAre(10, 0, 0));
  world.buses[1]->plugged_in = true;
  world.pass(10s);
  EXPECT_THAT(loads(), testing::ElementsAre(5, 5, 0));
}

TEST_F(NewNode, LogsWhatItTakesOverFromOneThatDies) {
  const std::string game = ann.must("create monsters").at("session");
  const std::string tournament = ann.must("organise monsters").at("tournament");
  world.node(0).crash();
  world.node(1).start();
  world.pass(2 * lease_length);
  for (const std::string& id : {game, tournament})
    EXPECT_THAT(world.reports, testing::Contains(HasSubstr("lost their node, 1 in all: " + id)));
}

}  // namespace
}  // namespace gridhall::world
