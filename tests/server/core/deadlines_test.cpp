#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Deadlines : public testing::Test {
 protected:
  World world{settings_with([](Settings& settings) {
    settings.waiting.value = 100s;
    settings.abandon.value = 200s;
    settings.idle.value = 400s;
    settings.unload.value = 5s;
    settings.retention.value = 1000s;
  })};
  Visitor ann{world};
  Visitor bob{world};
};

TEST_F(Deadlines, ASessionThatNobodyJoinsExpires) {
  ann.must("create scrabble me open");
  world.pass(99s);
  EXPECT_EQ(ann.state()["status"], "waiting");
  world.pass(1s);
  Json ended = ann.event("ended");
  EXPECT_EQ(ended["reason"], "expired");
  EXPECT_EQ(ended["winners"], Json::array());
}

TEST_F(Deadlines, AMoverWhoStaysAwayForfeits) {
  start_game(ann, bob, "scrabble");
  world.hang_up(*ann.pipe);
  world.pass(201s);
  Json ended = bob.event("ended");
  EXPECT_EQ(ended["reason"], "abandoned");
  EXPECT_EQ(ended["winners"], Json::array({1}));
}

TEST_F(Deadlines, AMoverWhoComesBackHasUntilTheIdleLimit) {
  start_game(ann, bob, "scrabble");
  world.hang_up(*ann.pipe);
  world.pass(199s);
  ann.reconnect();
  world.pass(200s);
  EXPECT_EQ(bob.event("ended"), nullptr);
  world.pass(2s);
  EXPECT_EQ(bob.event("ended")["reason"], "idle");
}

TEST_F(Deadlines, AnUnusedOpenGridEnds) {
  ann.must("create monsters");
  world.pass(300s);
  ann.must("place");
  world.pass(399s);
  EXPECT_EQ(ann.event("ended"), nullptr);
  world.pass(1s);
  EXPECT_EQ(ann.event("ended")["reason"], "idle");
}

TEST_F(Deadlines, DeadlinesHoldAfterARestart) {
  const std::string id = start_game(ann, bob, "scrabble");
  world.restart(100h);
  world.pass(199s);
  EXPECT_EQ(Visitor(world).must("state " + id)["state"]["status"], "playing");
  world.pass(2s);
  EXPECT_EQ(Visitor(world).must("state " + id)["state"]["reason"], "abandoned");
}

TEST_F(Deadlines, AnIdleGameLeavesMemoryAndComesBackTheSame) {
  start_game(ann, bob, "scrabble");
  ann.must("play bot=greedy");
  const Json before = bob.state();
  int reads = 0;
  world.pass(6s);
  world.store.read_fails = [&] { return ++reads < 0; };
  EXPECT_EQ(bob.state(), before);
  EXPECT_EQ(bob.state(), before);
  EXPECT_EQ(reads, 1);
}

TEST(Unloading, AStoreInMemoryIsBroughtUpToDateFirst) {
  World world(settings_with([](Settings& settings) { settings.durable = false; }));
  Visitor ann(world);
  ann.must("create monsters width=99");
  for (int count = 0; count < 5; ++count) ann.must("place");
  const Json before = ann.state();
  int reads = 0;
  world.pass(301s);
  world.store.read_fails = [&] { return ++reads < 0; };
  EXPECT_EQ(ann.state(), before);
  EXPECT_EQ(reads, 1);
}

TEST(Unloading, AStoreInMemoryListsAGameThatItHasYetToBeGiven) {
  World world(settings_with([](Settings& settings) { settings.durable = false; }));
  Visitor ann(world);
  const std::string id = ann.must("create scrabble me open").at("session");
  Visitor(world).must("join " + id);
  EXPECT_EQ(ann.must("list")["sessions"][0]["status"], "playing");
  EXPECT_EQ(world.store.session(id).value().game_head, "");
  const Json before = ann.state();
  world.pass(301s);
  EXPECT_NE(world.store.session(id).value().game_head, "");
  EXPECT_EQ(ann.state(), before);
}

TEST(Unloading, ASessionWithOnlyOpenSeatsIsStoredAndExpiresLikeAnyOther) {
  for (const auto& [durable, nodes] : {std::pair{false, 1}, {true, 1}, {true, 3}}) {
    World world(settings_with([durable = durable](Settings& settings) {
                  settings.durable = durable;
                  settings.unload.value = 5s;
                  settings.waiting.value = 20s;
                }),
                0, nodes);
    world.pass(1s);
    Visitor ann(world, 0);
    Visitor bob(world, nodes - 1);
    const std::string joined = ann.must("create scrabble open open").at("session");
    const std::string left_alone = ann.must("create scrabble open open").at("session");
    EXPECT_EQ(bob.must("list").at("sessions").size(), 2);
    world.pass(10s);
    EXPECT_EQ(bob.verdict("join " + joined), "accepted");
    world.pass(15s);
    EXPECT_EQ(bob.must("state " + left_alone).at("state").at("reason"), "expired");
  }
}

TEST(Unloading, ACrowdOfGamesInPlayPushesNoneOut) {
  World world;
  std::string crowd;
  for (int count = 0; count < 5'000; ++count)
    crowd += R"({"cmd":"create","game":"monsters"})"
             "\n";
  Visitor(world).exchange(crowd);
  Visitor ann(world);
  ann.must("create scrabble me bot:greedy");
  world.pass(1s);
  int reads = 0;
  world.store.read_fails = [&] { return ++reads < 0; };
  ann.state();
  EXPECT_EQ(reads, 0);
}

TEST(Unloading, InACrowdAGameThatNobodyHasMovedInGoesAtOnce) {
  World world;
  Visitor ann(world);
  std::string crowd;
  for (int count = 0; count < 5'000; ++count)
    crowd +=
        R"({"cmd":"create","game":"monsters","seats":["me","open"],"options":{"mode":"turns"}})"
        "\n";
  Visitor(world).exchange(crowd);
  const std::string unplayed = ann.must("create scrabble me bot:greedy").at("session");
  const Json before = ann.state();
  ann.must("create scrabble me bot:greedy");
  ann.must("pass");
  world.pass(1s);
  int reads = 0;
  world.store.read_fails = [&] { return ++reads < 0; };
  ann.state();
  EXPECT_EQ(reads, 0);
  EXPECT_EQ(ann.must("state " + unplayed).at("state"), before);
  EXPECT_EQ(reads, 1);
}

TEST_F(Deadlines, APlayerIsStoredNowAndThenAndAlwaysBeforeTheyCouldBePruned) {
  const std::string token = ann.must("hello Ann").at("token");
  std::size_t rows = 0;
  world.store.on_commit = [&](const Batch& batch) { rows += batch.players.size(); };
  for (int count = 0; count < 10; ++count) ann.must("create monsters");
  EXPECT_EQ(rows, 0);

  const std::string idle_token = bob.must("hello Bob").at("token");
  world.pass(1100s);
  EXPECT_THAT(Visitor(world).verdict("hello token=" + idle_token), Not("accepted"));
  bob.must("create monsters");
  for (const std::string& each : {token, idle_token})
    EXPECT_EQ(Visitor(world).verdict("hello token=" + each), "accepted");
}

TEST_F(Deadlines, RetentionDropsTheHistoryAndThenTheSession) {
  const std::string id = start_game(ann, bob, "scrabble");
  ann.must("resign");
  world.pass(1100s);
  EXPECT_THAT(bob.verdict("watch " + id + " since=0"), StartsWith("history_gone"));
  EXPECT_EQ(bob.state()["winners"], Json::array({1}));
  world.pass(1000s);
  EXPECT_THAT(bob.verdict("state " + id), StartsWith("no_session"));
}

}  // namespace
}  // namespace gridhall::world
