#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Seeking : public testing::Test {
 protected:
  Seeking() {
    ann.must("register Ann");
    bob.must("register Bob");
  }

  /// The `matched` event that comes within a moment, or null.
  Json match_of(Visitor& visitor) {
    world.pass(50ms);
    return visitor.event("matched");
  }

  void ann_beats_bob(const std::string& terms = "monsters") {
    ann.must("seek " + terms);
    bob.must("seek " + terms);
    world.pass(20s);
    bob.must("resign");
    ann.events();
    bob.events();
  }

  World world;
  Visitor ann{world};
  Visitor bob{world};
  Visitor guest{world};
};

TEST_F(Seeking, PairsThoseWhoWantTheSameGame) {
  ann.must("seek scrabble");
  guest.must("seek scrabble challenge=double");
  EXPECT_EQ(match_of(ann), nullptr);
  bob.must("seek SCRABBLE challenge=void lexicon=SMALL");
  EXPECT_EQ(match_of(ann)["session"], match_of(bob).at("session"));
  EXPECT_EQ(ann.state()["options"]["total_seconds"], 1500);
  EXPECT_EQ(match_of(guest), nullptr);
}

TEST_F(Seeking, OneConnectionPlaysManyGamesButNeverItself) {
  for (int count = 0; count < 3; ++count) ann.must("seek monsters");
  EXPECT_EQ(match_of(ann), nullptr);
  for (int count = 0; count < 3; ++count) bob.must("seek monsters");
  world.pass(1s);
  EXPECT_EQ(ann.must("hello")["sessions"].size(), 3);
}

TEST_F(Seeking, FillsALargerTable) {
  for (Visitor* seeker : {&ann, &bob, &guest}) {
    EXPECT_EQ(match_of(ann), nullptr);
    seeker->must("seek scrabble table=3");
  }
  EXPECT_NE(match_of(ann), nullptr);
  EXPECT_EQ(guest.state()["players"].size(), 3);
}

TEST_F(Seeking, TakesABotAfterTheWaitAndKeepsSeekingIfAsked) {
  ann.must("seek monsters bot=random wait_seconds=5 keep");
  for (int game = 0; game < 2; ++game) {
    world.pass(4500ms);
    EXPECT_EQ(match_of(ann), nullptr);
    world.pass(1s);
    EXPECT_EQ(match_of(ann)["rated"], true);
    world.pass(20s);
    EXPECT_EQ(match_of(ann), nullptr);
    ann.must("resign");
  }
  EXPECT_EQ(ann.must("unseek")["cancelled"], 1);
  world.pass(20s);
  EXPECT_EQ(match_of(ann), nullptr);
}

TEST_F(Seeking, ASeekGoesWithItsConnectionAndSurvivesAFailedMatch) {
  guest.must("seek monsters");
  world.hang_up(*guest.pipe);
  ann.must("seek monsters");
  EXPECT_EQ(match_of(ann), nullptr);
  bob.must("seek monsters");
  world.store.write_fault = [] { return Fault::refused; };
  EXPECT_EQ(match_of(ann), nullptr);
  world.store.write_fault = [] { return Fault::none; };
  world.pass(1s);
  EXPECT_NE(match_of(ann), nullptr);
  EXPECT_EQ(ann.must("list")["sessions"].size(), 1);
}

TEST_F(Seeking, AWideGapInRatingTakesAWhileToBeAccepted) {
  ann_beats_bob();
  ann.must("seek monsters");
  bob.must("seek monsters");
  world.pass(2s);
  EXPECT_EQ(match_of(ann), nullptr);
  world.pass(1s);
  EXPECT_NE(match_of(ann), nullptr);
}

TEST_F(Seeking, OnlyFairGamesBetweenKnownPlayersAreRated) {
  const auto is_rated = [&](Visitor& other, const std::string& terms) {
    ann.must("seek " + terms);
    other.must("seek " + terms);
    return match_of(ann).at("rated") == true;
  };
  EXPECT_TRUE(is_rated(bob, "scrabble hints=false"));
  EXPECT_FALSE(is_rated(bob, "scrabble"));
  EXPECT_FALSE(is_rated(guest, "scrabble hints=false"));
  start_game(ann, bob, "scrabble hints=false");
  EXPECT_EQ(ann.state()["rated"], false);
  EXPECT_THAT(ann.verdict("seek " + with_racks("AT/")), HasSubstr("position"));
  EXPECT_THAT(ann.verdict("seek scrabble table=5"), StartsWith("bad_request"));
}

TEST_F(Seeking, AResultIsRatedOnceInItsOwnPool) {
  ann_beats_bob();
  ann_beats_bob("scrabble hints=false");
  world.restart();
  Json board = Visitor(world).must("leaderboard monsters limit=1");
  EXPECT_EQ(board["players"][0]["name"], "Ann");
  EXPECT_EQ(board["players"][0]["rating"], 1662.3);
  EXPECT_EQ(board["players"][0]["wins"], 1);
  EXPECT_EQ(board["bots"][0]["name"], "bot:random");
  Json rest = Visitor(world).must("leaderboard monsters offset=" + to_line(board["next"]));
  EXPECT_EQ(rest["players"][0]["rank"], 2);
  EXPECT_EQ(rest["players"][0]["rating"], 1337.7);

  Json latest = Visitor(world).must("player BOB limit=1");
  EXPECT_EQ(latest["ratings"].size(), 2);
  EXPECT_EQ(latest["games"][0]["pool"], "scrabble/small");
  Json earlier = Visitor(world).must("player Bob after=" + to_line(latest["next"]));
  EXPECT_EQ(earlier["games"].size(), 1);
  EXPECT_EQ(earlier["games"][0]["change"], -162.3);
  EXPECT_EQ(earlier["games"][0]["opponents"], Json::array({"Ann"}));
}

}  // namespace
}  // namespace gridhall::world
