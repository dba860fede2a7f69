#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Retries : public testing::Test {
 protected:
  const std::string key = " key=5f1c9a7e3b2d48c6";
  World world;
  Visitor ann{world};
  Visitor bob{world};
};

TEST_F(Retries, AMoveForAPastTurnIsADuplicateOrStale) {
  start_game(ann, bob, "monsters mode=turns");
  Json first = ann.must("place Adam turn=1");
  bob.must("place turn=2");
  world.restart();
  ann.reconnect();
  first["duplicate"] = true;
  EXPECT_EQ(ann.must("place Adam turn=1"), first);
  EXPECT_THAT(ann.verdict("place Eve turn=1"), StartsWith("stale_turn"));
  EXPECT_THAT(ann.verdict("place turn=2"), StartsWith("stale_turn"));
  EXPECT_THAT(ann.verdict("place turn=4"), StartsWith("stale_turn"));
  EXPECT_EQ(ann.state()["turn"], 3);
}

TEST_F(Retries, TheMoveThatEndedAGameCanBeSentAgain) {
  start_game(ann, bob, "scrabble scoreless_limit=1");
  ann.must("pass turn=1");
  EXPECT_EQ(ann.must("pass turn=1")["duplicate"], true);
}

TEST_F(Retries, ATurnNeedsItsSessionWhenThereAreSeveral) {
  ann.must("create scrabble");
  const std::string id = ann.must("create scrabble").at("session");
  EXPECT_THAT(ann.verdict("pass turn=1"), HasSubstr("\"session\""));
  ann.must("pass turn=1 session=" + id);
}

TEST_F(Retries, AFirstCreateSentAgainGivesTheSameSessionAndAWorkingToken) {
  const Json first = ann.must("create monsters" + key);
  world.restart();
  Visitor again(world);
  Json second = again.must("create monsters" + key);
  EXPECT_EQ(second["duplicate"], true);
  EXPECT_EQ(second["session"], first.at("session"));
  again.must("place");
  EXPECT_EQ(again.reconnect()["sessions"].size(), 1);
}

TEST_F(Retries, AKeyBelongsToOneRequestOfOnePlayer) {
  bob.must("join " + text_at(ann.must("create monsters"), "session"));
  ann.must("place Adam" + key);
  EXPECT_THAT(ann.verdict("place Eve" + key), HasSubstr("different request"));
  EXPECT_FALSE(bob.must("place Eve" + key).contains("duplicate"));
}

TEST_F(Retries, ARefusalDoesNotUseUpAKey) {
  ann.must("create monsters");
  ann.ask("attack Adam" + key);
  ann.must("place Adam");
  EXPECT_FALSE(ann.must("attack Adam" + key).contains("duplicate"));
}

TEST_F(Retries, AShortKeyServesUnlessItCouldUnlockAToken) {
  EXPECT_THAT(ann.verdict("create monsters key=k1"), HasSubstr("16 bytes"));
  ann.must("create monsters");
  EXPECT_THAT(ann.verdict("new_token key=k1"), HasSubstr("16 bytes"));
  ann.must("place key=k1");
  EXPECT_EQ(ann.must("place key=k1")["duplicate"], true);
}

TEST(KeyWindow, AKeyIsForgottenAfterIt) {
  World world(settings_with([](Settings& settings) { settings.key_window.value = 100s; }));
  Visitor ann(world);
  ann.must("create monsters");
  ann.must("place key=k1");
  world.pass(99s);
  EXPECT_TRUE(ann.must("place key=k1").contains("duplicate"));
  world.pass(62s);
  EXPECT_FALSE(ann.must("place key=k1").contains("duplicate"));
}

}  // namespace
}  // namespace gridhall::world
