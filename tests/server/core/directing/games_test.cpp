// What a director can do about single games, on a lone server and on three nodes.

#include "protocol/record/verify.hpp"
#include "tests/server/core/directing/club.hpp"

namespace gridhall::world {
namespace {

class DirectedGames : public testing::TestWithParam<int>, protected Club {
 protected:
  DirectedGames() : Club(GetParam()) {}

  void begin(const std::string& words) {
    open(words, {"Ann", "Bob"});
    direct("start");
    if (standings().at("hold") == true) direct("start");
    const Json names = pairings(1).at(0).at("names");
    first = names.at(0);
    second = names.at(1);
    session = game_of(first).at("session");
  }

  Json state() { return host.must("state session=" + session).at("state"); }
  std::int64_t left_ms(int seat) { return state().at("players").at(seat).at("left_ms"); }
  std::size_t rated_games() { return host.must("player Ann").at("games").size(); }

  std::string first;
  std::string second;
  std::string session;
};

TEST_P(DirectedGames, APauseStopsTheClockWhereItStoodThroughACrash) {
  for (const char* clock : {"move_seconds=60", "total_seconds=60"}) {
    begin(clock);
    world.pass(20s);
    direct("pause " + first);
    const std::int64_t left = left_ms(0);
    EXPECT_LE(left, 40'000);
    EXPECT_THAT(member(first).verdict("pass session=" + session), StartsWith("paused"));
    EXPECT_THAT(member(first).verdict("pass turn=1 session=" + session), StartsWith("stale_turn"));
    crash();
    world.pass(2min);
    EXPECT_EQ(member(first).event("turn"), nullptr);
    EXPECT_EQ(left_ms(0), left);

    direct("resume 1");
    EXPECT_EQ(member(first).event("turn")["turn"], 2);
    world.pass(Duration(left) - 2s);
    EXPECT_EQ(state()["status"], "playing");
    world.pass(4s);
    EXPECT_EQ(state()["reason"], "timeout");
    EXPECT_EQ(rated_games(), 0) << "they may not have been there when it was resumed";
  }
}

TEST_P(DirectedGames, AGameThatIsPlayedOnAfterAPauseIsRatedAndHasASoundRecord) {
  begin("");
  direct("pause");
  direct("resume");
  for (Json now = state(); now.at("status") == "playing"; now = state()) {
    Visitor& mover = member(now.at("to_move") == 0 ? first : second);
    if (mover.verdict("place session=" + session) != "accepted")
      mover.must("pass session=" + session);
  }
  EXPECT_EQ(rated_games(), 1);
  EXPECT_NO_THROW(verified_record(to_line(host.must("export session=" + session)), small_games()));
}

TEST_P(DirectedGames, NothingMovesOrBeginsWhileTheTournamentIsPaused) {
  open("rounds=2 bots=greedy", {"Ann"});
  direct("start");
  session = game_of("Ann").at("session");
  direct("pause");
  member("Ann").must("resign session=" + session);
  world.pass(2min);
  EXPECT_EQ(standings()["round"], 1);
  direct("pause 2");
  direct("resume");
  session = game_of("Ann").at("session");
  world.pass(2min);
  EXPECT_EQ(state()["paused"], true);
  EXPECT_EQ(state()["turn"], 1) << "though the bot is to move";
  direct("resume Ann");
  EXPECT_EQ(game_of("Ann")["to_move"], game_of("Ann")["seat"]);
}

TEST_P(DirectedGames, TimeIsAddedOnceAndLeavesTheGameUnrated) {
  begin("move_seconds=60");
  direct("add_time " + second + " 30");
  direct("add_time 1 5");
  crash();
  world.pass(10s);
  EXPECT_EQ(left_ms(1), 95'000);
  EXPECT_EQ(state()["rated"], false);
  for (const std::string& name : {first, second, first})
    member(name).must("place session=" + session);
  EXPECT_EQ(left_ms(0), 60'000) << "it was for one move";
}

TEST_P(DirectedGames, ACorrectionChangesTheStandingsAndNoRating) {
  begin("hold");
  win("Ann");
  const Json rating = host.must("player Ann").at("ratings");
  EXPECT_EQ(direct("score Bob 7 3")["before"]["session"], session);
  crash();
  EXPECT_EQ(line_of("Bob")["points"], 1);
  EXPECT_EQ(line_of("Bob")["spread"], 4);
  direct("score Ann void");
  EXPECT_EQ(line_of("Bob")["points"], 0);
  direct("finish");

  EXPECT_THAT(verdict(member("Bob"), "score Bob 9 0"), StartsWith("forbidden"));
  EXPECT_EQ(verdict("score Ann 9 0 forfeit=Ann"), "accepted");
  crash();
  EXPECT_EQ(line_of("Bob")["points"], 1);
  EXPECT_EQ(direct("log")["log"].back()["act"], "score");
  EXPECT_EQ(host.must("player Ann").at("ratings"), rating);
}

TEST_P(DirectedGames, TwoCorrectionsAtOnceAfterTheEndBothCount) {
  begin("rounds=2");
  direct("share Bob");
  for (int game = 0; game < 2; ++game) win("Ann");
  world.delay = [](Wait what) { return what == Wait::disk ? 5ms : 0ms; };
  const std::array directors{&host, &member("Bob")};
  for (std::set<int> left{0, 1}; !left.empty();) {
    for (const int game : left)
      directors.at(game)->ask(fmt::format("score {} 3 3 tournament={}", game + 1, id));
    world.pass(1s);
    std::erase_if(left, [&](int game) {
      const Json reply = directors.at(game)->next_reply();
      return reply.at("ok") == true || reply.at("error").at("code") != "unavailable";
    });
  }
  world.delay = [](Wait /*what*/) { return 0ms; };
  EXPECT_EQ(line_of("Bob")["draws"], 2);
  EXPECT_EQ(direct("log")["log"].size(), 4);
}

TEST_P(DirectedGames, ScoresFromARealBoardStopTheGameUnrated) {
  begin("rounds=2");
  EXPECT_THAT(verdict("score 1 5 4 3"), HasSubstr("needs 2 numbers"));
  EXPECT_THAT(verdict("score 9 5 4"), HasSubstr("there is no game 9"));
  direct("score 2 -5 10");
  direct("score " + session + " 410 380");
  EXPECT_EQ(state()["reason"], "cancelled");
  EXPECT_EQ(standings()["reason"], "finished");
  EXPECT_EQ(line_of(first)["spread"], 45);
  EXPECT_EQ(rated_games(), 0);
}

TEST_P(DirectedGames, AReplayWaitsUntilItsPlayersAreFreeAndIsUnrated) {
  begin("rounds=2");
  win("Ann");
  direct("replay 1");
  crash();
  EXPECT_EQ(line_of("Ann")["points"], 0);
  EXPECT_EQ(pairings(1)[0]["status"], "waiting");
  win("Bob");
  const Json again = game_of("Ann");
  EXPECT_EQ(again["rated"], false);
  direct("replay Ann");
  EXPECT_NE(game_of("Ann")["session"], again["session"]);
  win("Bob");
  EXPECT_EQ(line_of("Bob")["points"], 2);
  EXPECT_EQ(standings()["reason"], "finished");
  EXPECT_EQ(rated_games(), 2);
}

TEST_P(DirectedGames, AGameThatIsLeftPausedIsCancelledAndCostsNobody) {
  Club club(GetParam(), settings_with([](Settings& limits) { limits.idle.value = 100s; }));
  club.open("", {"Ann", "Bob"});
  club.direct("start");
  club.direct("pause 1");
  club.world.pass(102s);
  EXPECT_EQ(club.member("Ann").event("ended")["reason"], "cancelled");
  EXPECT_EQ(club.standings()["status"], "ended");
}

INSTANTIATE_TEST_SUITE_P(OnNodes, DirectedGames, testing::Values(1, 3));

TEST(Withdrawal, IsToldAsTheActOfWhoeverMadeIt) {
  Club club;
  club.open("swiss hold", {"Ann", "Bob", "Cy", "Di"});
  club.direct("start");
  club.ask(club.member("Ed"), "enter late");
  Visitor& reader = club.member("Ann");
  reader.exchange("ping\n");
  for (const std::string name : {"Di", "Ed"}) {
    club.direct("withdraw name=" + name);
    EXPECT_THAT(reader.exchange(""), StartsWith("Host withdraws " + name));
  }
  club.ask(club.member("Cy"), "withdraw");
  EXPECT_THAT(reader.exchange(""), StartsWith("Cy withdraws from the tournament."));
}

TEST(DirectedGame, IsPausedEvenIfACrashCameBeforeItWasLoaded) {
  Club club(1, settings_with([](Settings& limits) { limits.unload.value = 1s; }));
  club.open("", {"Ann", "Bob"});
  club.direct("start");
  club.world.pass(5s);
  club.world.delay = [](Wait what) { return what == Wait::worker_queue ? 1s : 0s; };
  club.direct("pause");
  ASSERT_EQ(club.member("Ann").event("paused"), nullptr);
  club.world.delay = [](Wait /*what*/) { return 0s; };
  club.crash();
  club.world.pass(2min);
  EXPECT_EQ(club.game_of("Ann")["paused"], true);
}

}  // namespace
}  // namespace gridhall::world
