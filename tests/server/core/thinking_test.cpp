#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Searching : public testing::Test {
 protected:
  World world{settings_with([](Settings& settings) { settings.player_bot_games.value = 2; })};
  Visitor ann{world};
  Visitor bob{world};

  /// A short game between bots. Returns its id once it has ended.
  std::string finished_game() {
    std::string id = ann.must("create scrabble bot:equity bot:greedy tiles=few seed=1")["session"];
    EXPECT_NE(ann.event("ended"), nullptr);
    return id;
  }

  void slow_thinking() {
    world.delay = [](Wait what) { return Duration(what == Wait::thinking ? 1s : 0s); };
  }
};

TEST_F(Searching, ABotsSettingsAreChecked) {
  const auto verdict_on_bot = [&](const std::string& bot) {
    return ann.verdict("create scrabble me bot:" + bot);
  };
  EXPECT_THAT(verdict_on_bot("champion:depth=3"), HasSubstr("no setting \"depth\""));
  for (const char* wrong :
       {"ms=0", "ms=1.5", "ms=", "ms", "work=-1", "ms=5:work=5", "ms=99999999999999999999"}) {
    EXPECT_THAT(verdict_on_bot(std::string("champion:") + wrong),
                HasSubstr("must be a whole number"))
        << wrong;
  }
  EXPECT_THAT(verdict_on_bot("greedy:ms=5"), HasSubstr("has no settings"));
  EXPECT_THAT(verdict_on_bot("champion:ms=5001"), HasSubstr("max-bot-ms"));
  EXPECT_EQ(ann.must("create scrabble me bot:CHAMPION:Work=005")["state"]["players"][1]["name"],
            "bot:champion:work=5");
}

TEST_F(Searching, FixedWorkRepeatsAGameAcrossARestart) {
  const auto moves_of_game = [&](bool restart) {
    const std::string id =
        ann.must("create scrabble me bot:champion:work=4 tiles=few seed=5")["session"];
    slow_thinking();
    while (ann.must("state " + id)["state"]["status"] == "playing") {
      world.send(*ann.pipe, R"({"cmd":"play","bot":"greedy"})"
                            "\n");
      world.pass(1s);
      EXPECT_EQ(ann.next_reply()["ok"], true);
      if (restart) {
        world.restart();
        ann.reconnect();
      }
      world.pass(2s);
    }
    return ann.must("state " + id)["state"]["board"];
  };
  EXPECT_EQ(moves_of_game(false), moves_of_game(true));
}

TEST_F(Searching, TheChampionNeverLosesOnTimeEvenIfTheMachineStalls) {
  slow_thinking();
  for (const std::string clock : {"move_seconds=0.01", "total_seconds=0.05"}) {
    ann.must("create scrabble bot:champion bot:champion:work=900 tiles=few " + clock);
    world.pass(100s);
    EXPECT_THAT(ann.event("ended")["reason"], testing::AnyOf("went_out", "scoreless")) << clock;
  }
}

TEST_F(Searching, AnInstantBotAnswersWithoutWaitingForAThread) {
  ann.must("create " + with_racks("FORETVV/AAIIOUU") + " me bot:equity");
  ann.events();
  slow_thinking();
  ann.must("play 8h for");
  EXPECT_EQ(ann.event("turn")["turn"], 3);
}

TEST_F(Searching, ABotWithSettingsIsNotRated) {
  ann.must("register Ann");
  for (const auto& [bot, rated] : {std::pair("champion:work=3", false), std::pair("easy", true)}) {
    ann.must(fmt::format("seek scrabble hints=false bot={} wait_seconds=0", bot));
    world.pass(1s);
    EXPECT_EQ(ann.event("matched")["rated"], rated);
  }
}

TEST_F(Searching, APositionIsAnalysedForItsMoverOnly) {
  const std::string id = start_game(ann, bob, with_racks("FORETVV/AAIIOUU"));
  EXPECT_THAT(bob.verdict("analyze"), StartsWith("not_your_turn"));
  Visitor eve(world);
  EXPECT_THAT(eve.verdict("analyze " + id), StartsWith("not_seated"));
  EXPECT_THAT(ann.verdict("analyze ms=5 work=5"), HasSubstr("not both"));
  EXPECT_THAT(ann.verdict("analyze ms=6000"), HasSubstr("max-bot-ms"));
  EXPECT_THAT(ann.verdict("analyze turn=7"), HasSubstr("once the game has ended"));

  EXPECT_EQ(ann.must("analyze top=2 work=5")["positions"], 1);
  const Json found = ann.event("analysis");
  EXPECT_EQ(found["rack"], "EFORTVV");
  ASSERT_EQ(found["plays"].size(), 2U);
  EXPECT_GE(found["plays"][0]["win"], found["plays"][1]["win"]);
  EXPECT_EQ(ann.event("analyzed")["cancelled"], false);
  EXPECT_THAT(bob.transcript, Not(HasSubstr("EFORTVV")));
}

TEST_F(Searching, AnalysisDoesNotDependOnTheOtherRack) {
  const auto plays_against = [&](const std::string& rack) {
    start_game(ann, bob, with_racks("FORETVV/" + rack));
    ann.must("analyze work=5");
    return ann.event("analysis")["plays"];
  };
  EXPECT_EQ(plays_against("AAIIOUU"), plays_against("??SSEAT"));
}

TEST_F(Searching, AGameWithoutHintsIsAnalysedOnlyOnceItHasEnded) {
  start_game(ann, bob, "scrabble hints=false");
  ann.must("pass");
  EXPECT_THAT(ann.verdict("analyze"), StartsWith("forbidden"));
  EXPECT_THAT(bob.verdict("analyze"), StartsWith("forbidden"));
  bob.must("resign");
  EXPECT_EQ(ann.must("analyze work=3")["positions"], 1);
  ann.must("create monsters");
  EXPECT_THAT(ann.verdict("analyze"), StartsWith("wrong_game"));
}

TEST_F(Searching, AReviewGivesEachTurnsCostAlsoAfterARestart) {
  const std::string id = finished_game();
  world.restart();
  Visitor eve(world);
  const int positions = eve.must("analyze work=3 session=" + id)["positions"];
  ASSERT_GT(positions, 3);
  for (int done = 1; done <= positions; ++done) {
    const Json turn = eve.event("analysis");
    EXPECT_EQ(turn["done"], done);
    EXPECT_EQ(turn["player"], done % 2 == 1 ? "bot:equity" : "bot:greedy");
    EXPECT_GE(turn["cost"]["equity"], 0);
    EXPECT_GE(turn["cost"]["win"], 0);
    if (done == 1) {
      EXPECT_EQ(turn["cost"]["equity"], 0);
    }
  }
  EXPECT_EQ(eve.must("analyze work=3 turn=2 session=" + id)["positions"], 1);
  EXPECT_THAT(eve.verdict("analyze turn=999 session=" + id), HasSubstr("turn 999"));
}

TEST_F(Searching, AWithdrawnPlayCostsAsMuchAsAPass) {
  start_game(ann, bob, with_racks("FORETVV/AAIIOUU") + " challenge=single");
  ann.must("play 8h vetrof");
  bob.must("challenge");
  bob.must("resign");
  ann.must("analyze work=3");
  const Json turn = ann.event("analysis");
  EXPECT_EQ(turn["played"]["withdrawn"], true);
  EXPECT_GT(turn["cost"]["equity"], 10);
}

TEST_F(Searching, AnAnalysisCanBeCancelledAndCountsAgainstTheLimit) {
  const std::string id = finished_game();
  ann.must("create scrabble");
  slow_thinking();
  ann.must("analyze work=3 session=" + id);
  EXPECT_THAT(ann.verdict("analyze"), HasSubstr("cancel_analysis"));
  EXPECT_THAT(ann.verdict("create scrabble"), HasSubstr("max-player-bot-games"));
  world.pass(1s);
  EXPECT_EQ(ann.event("analysis")["done"], 1);
  EXPECT_EQ(ann.must("cancel_analysis")["cancelled"], true);
  EXPECT_EQ(ann.event("analyzed")["cancelled"], true);
  world.pass(10s);
  EXPECT_EQ(ann.event("analysis"), nullptr);
  EXPECT_EQ(ann.must("cancel_analysis")["cancelled"], false);
  ann.must("create scrabble");
}

TEST_F(Searching, AClientThatHasClosedItsSendingHalfGetsTheWholeReview) {
  const std::string id = finished_game();
  slow_thinking();
  world.send(*bob.pipe, "analyze " + id + " work=3\n");
  world.close_sending(*bob.pipe);
  world.pass(100s);
  EXPECT_THAT(bob.pipe->arrived, HasSubstr("It cost nothing."));
  EXPECT_THAT(bob.pipe->arrived, testing::EndsWith("The analysis is complete.\n"));
  EXPECT_FALSE(bob.pipe->open);
}

TEST_F(Searching, HangingUpEndsAnAnalysis) {
  const std::string id = finished_game();
  ann.must("create scrabble");
  slow_thinking();
  ann.must("analyze work=3 session=" + id);
  world.hang_up(*ann.pipe);
  world.pass(500ms);
  ann.reconnect();
  ann.must("create scrabble");
  world.pass(5s);
  EXPECT_EQ(ann.event("analysis"), nullptr);
}

}  // namespace
}  // namespace gridhall::world
