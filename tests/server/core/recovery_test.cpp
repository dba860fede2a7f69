#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Recovery : public testing::Test {
 protected:
  void fail_writes(Fault fault) {
    world.store.write_fault = [fault] { return fault; };
  }

  World world;
  Visitor ann{world};
  Visitor bob{world};
};

TEST_F(Recovery, NothingShowsAMoveBeforeItIsStored) {
  start_game(ann, bob, "monsters mode=turns");
  bob.events();
  world.delay = [](Wait what) { return what == Wait::disk ? 100ms : 0ms; };
  EXPECT_EQ(ann.ask("place Adam"), nullptr);
  EXPECT_EQ(bob.ask("state"), nullptr);
  EXPECT_TRUE(bob.events().empty());
  world.pass(200ms);
  EXPECT_EQ(ann.next_reply()["name"], "Adam");
  EXPECT_EQ(bob.next_reply()["state"]["turn"], 2);
}

TEST_F(Recovery, AFailedCommitLeavesNoTraceAndServiceReturns) {
  World twin;
  Visitor undisturbed(twin);
  for (Visitor* visitor : {&ann, &undisturbed}) visitor->must("create monsters width=99 seed=4");
  const Json before = ann.state();
  ann.events();

  fail_writes(Fault::refused);
  EXPECT_GT(ann.ask("place Adam")["error"]["retry_after_ms"], 0);
  EXPECT_THAT(bob.verdict("create monsters"), StartsWith("unavailable"));
  EXPECT_EQ(ann.state(), before);
  EXPECT_TRUE(ann.events().empty());

  fail_writes(Fault::none);
  EXPECT_EQ(ann.must("place Adam")["spot"], undisturbed.must("place Adam")["spot"]);
  EXPECT_TRUE(bob.must("create monsters").contains("token"));
}

TEST_F(Recovery, ACommitWhoseOutcomeIsUnknownGetsNoReply) {
  for (const Fault fault : {Fault::unsure_and_lost, Fault::unsure_and_stored}) {
    const std::string id = start_game(ann, bob, "monsters mode=turns");
    bob.events();
    fail_writes(fault);
    EXPECT_EQ(ann.ask("place Adam"), nullptr);
    EXPECT_FALSE(ann.pipe->open);
    EXPECT_FALSE(bob.pipe->open) << "or he might miss an event in silence";

    fail_writes(Fault::none);
    ann.reconnect();
    bob.reconnect();
    EXPECT_EQ(ann.must("place Adam turn=1 session=" + id).contains("duplicate"),
              fault == Fault::unsure_and_stored);
    EXPECT_EQ(ann.state()["turn"], 2);
    ann.must("resign");
  }
}

TEST_F(Recovery, ARestartBringsBackSessionsPromptsAndBots) {
  const std::string waiting = ann.must("create scrabble me open").at("session");
  const std::string playing = ann.must("create scrabble me bot:greedy").at("session");
  world.delay = [](Wait what) { return what == Wait::thinking ? 1s : 0s; };
  ann.must("pass");
  world.restart();
  world.pass(1s);

  EXPECT_EQ(ann.reconnect()["sessions"], Json::array({waiting, playing}));
  EXPECT_EQ(ann.event("turn")["turn"], 3);
}

TEST_F(Recovery, TheBagAfterARestartIsTheSameBag) {
  World twin;
  Visitor undisturbed(twin);
  for (Visitor* visitor : {&ann, &undisturbed}) visitor->must("create scrabble seed=9");
  for (int turn = 0; turn < 3; ++turn) {
    const std::string exchange = "exchange " + text_at(undisturbed.state(), "rack");
    world.restart();
    ann.reconnect();
    EXPECT_EQ(ann.must(exchange)["rack"], undisturbed.must(exchange)["rack"]);
  }
}

TEST_F(Recovery, AChallengeIsMadeOnceAcrossARestart) {
  start_game(ann, bob, with_racks("FOREAAA/IIIOOOO") + " challenge=five_point");
  const int score = ann.must("play 8h FOR").at("score");
  bob.must("challenge");
  world.restart();
  bob.reconnect();
  EXPECT_THAT(bob.verdict("challenge"), StartsWith("cannot_challenge"));
  EXPECT_EQ(bob.state()["players"][0]["score"], score + 5);
}

TEST_F(Recovery, ALiveGameKeepsItsWordListAndAnEndedOneNeedsNone) {
  const std::string ended =
      ann.must("create scrabble bot:greedy bot:greedy tiles=few").at("session");
  start_game(ann, bob, with_racks("FOREAAA/IIIOOOO"));
  const Catalogue other_words = small_games("ZOO OAF");
  world.restart({}, other_words);
  ann.reconnect();

  EXPECT_THAT(ann.verdict("play 8h OAF"), StartsWith("not_a_word"));
  ann.must("play 8h FORE");
  EXPECT_EQ(ann.must("state " + ended)["state"]["status"], "ended");
  ann.must("export gcg " + ended);
  ann.must("create " + with_racks("FOREAAA/IIIOOOO"));
  ann.must("play 8h OAF");
  world.restart();
}

TEST_F(Recovery, StoppingAnswersWhatWasTakenInAndThenCloses) {
  ann.must("create monsters");
  world.delay = [](Wait what) { return what == Wait::disk ? 100ms : 0ms; };
  ann.ask("place Adam");
  world.stop();
  world.pass(1s);
  EXPECT_EQ(ann.next_reply()["name"], "Adam");
  EXPECT_NE(ann.event("closing"), nullptr);
  EXPECT_FALSE(ann.pipe->open);
}

}  // namespace
}  // namespace gridhall::world
