#include "protocol/record/verify.hpp"
#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

using testing::IsEmpty;

class CallingOff : public testing::TestWithParam<int> {
 protected:
  CallingOff() {
    world.pass(1s);
    ann.must("register Ann");
    bob.must("register Bob");
  }

  void expect_called_off() {
    const Json state = ann.state();
    EXPECT_EQ(state["called_off"], true);
    EXPECT_EQ(state["rated"], false);
    EXPECT_THAT(state["winners"], IsEmpty());
    verified_record(to_line(ann.must("export")), small_games());
  }

  World world{{}, 0, GetParam()};
  Visitor ann{world, 0};
  Visitor bob{world, GetParam() - 1};
};

INSTANTIATE_TEST_SUITE_P(Nodes, CallingOff, testing::Values(1, 3),
                         testing::PrintToStringParamName());

TEST_P(CallingOff, LeavesAnyGameWithNoWinnerAndNoRating) {
  for (const std::string game : {"scrabble", "monsters", "lightcycles"}) {
    bob.must("accept " + text_at(ann.must("invite Bob rated " + game), "session"));
    ann.must("call_off");
    ann.must("call_off");
    EXPECT_EQ(bob.state()["call_off"], Json::array({ann.state()["seat"]}));
    bob.must("call_off");
    expect_called_off();
    EXPECT_THAT(bob.verdict("call_off"), StartsWith("game_over"));
  }
  EXPECT_THAT(ann.must("player")["games"], IsEmpty());
}

TEST_P(CallingOff, AnOfferStandsUntilSomeoneElsePlaysOn) {
  start_game(ann, bob, "scrabble");
  EXPECT_THAT(bob.verdict("play_on"), StartsWith("forbidden"));
  ann.must("call_off");
  ann.must("pass");
  EXPECT_TRUE(bob.state().contains("call_off"));
  bob.must("pass");
  EXPECT_EQ(ann.event("call_off_ended")["reason"], "lapsed");
  for (const auto& [answerer, reason] : {std::pair{&bob, "declined"}, {&ann, "withdrawn"}}) {
    ann.must("call_off");
    answerer->must("play_on");
    EXPECT_EQ(ann.event("call_off_ended")["reason"], reason);
  }
  EXPECT_THAT(ann.verdict("call_off"), StartsWith("limit_reached"));
  bob.must("call_off");
  ann.must("call_off");
  expect_called_off();
}

TEST_P(CallingOff, AnOfferOutlastsACrashAndStopsNoClock) {
  start_game(ann, bob, "scrabble move_seconds=10");
  world.pass(6s);
  ann.must("call_off");
  world.pass(6s);
  EXPECT_EQ(bob.event("ended")["reason"], "timeout");

  start_game(ann, bob, "scrabble");
  ann.must("call_off");
  world.restart(8s);
  world.pass(1s);
  ann.reconnect();
  bob.reconnect();
  bob.must("call_off");
  expect_called_off();
}

TEST_P(CallingOff, NeedsEveryPersonWhoIsStillPlaying) {
  Visitor cy(world, 0);
  Visitor di(world, 0);
  const std::string id =
      ann.must("create monsters me open open open bot:greedy mode=turns")["session"];
  EXPECT_THAT(ann.verdict("call_off"), StartsWith("not_started"));
  for (Visitor* visitor : {&bob, &cy, &di}) visitor->must("join " + id);
  di.must("resign");
  EXPECT_THAT(di.verdict("call_off"), StartsWith("game_over"));
  ann.must("call_off");
  bob.must("call_off");
  EXPECT_EQ(ann.state()["call_off"], Json({0, 1}));
  cy.must("call_off");
  expect_called_off();
}

TEST_P(CallingOff, GivesNoWinToAPlayThatWentOutAndAwaitsAChallenge) {
  start_game(
      ann, bob,
      "scrabble tiles=few challenge=double position=\""
      "15/15/15/15/15/QRRSSTTZAAe4/EEEEFHHIINNOOO1/7A7/15/15/15/15/15/15/15 T/AET 0/200 0\"");
  ann.must("play 8H AT");
  ASSERT_EQ(bob.state()["challengeable"]["went_out"], true);
  ann.must("call_off");
  bob.must("call_off");
  expect_called_off();
}

TEST_P(CallingOff, CannotBeClaimedForARecordOfALoss) {
  start_game(ann, bob, "scrabble");
  ann.must("resign");
  Json record = ann.must("export").at("record");
  for (Json* ending : {&record["events"].back(), &record})
    ending->update({{"called_off", true}, {"winners", Json::array()}});
  EXPECT_THROW(verified_record(to_line(record), small_games()), Refusal);
}

TEST_P(CallingOff, IsNoWayOutOfATournamentsGameOrARatedOneWithABot) {
  ann.must("invite bot:greedy rated");
  EXPECT_THAT(ann.verdict("call_off"), StartsWith("forbidden"));
  ann.must("invite bot:greedy");
  ann.must("call_off");
  expect_called_off();

  bob.must("organise scrabble bots=greedy size=2");
  bob.must("enter");
  world.pass(3s);
  EXPECT_THAT(bob.verdict("call_off"), HasSubstr("director"));
}

}  // namespace
}  // namespace gridhall::world
