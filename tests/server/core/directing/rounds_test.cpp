// What a director can do about the field and the rounds.

#include "tests/server/core/directing/club.hpp"

namespace gridhall::world {
namespace {

class Rounds : public testing::Test, protected Club {
 protected:
  /// By scores that the director enters, which the first name in the alphabet wins.
  void play_round() {
    for (const Json& pairing : pairings(standings().at("round"))) {
      if (pairing.at("status") == "ended") continue;
      const bool first_wins = pairing.at("names").at(0) < pairing.at("names").at(1);
      direct(fmt::format("score {} {}", int_at(pairing, "number"), first_wins ? "9 1" : "1 9"));
    }
  }

  std::multiset<std::string> all_tables() {
    std::multiset<std::string> all;
    for (const Json& pairing : pairings()) {
      const auto names = pairing.at("names").get<std::set<std::string>>();
      if (names.size() > 1) all.insert(fmt::to_string(fmt::join(names, " ")));
    }
    return all;
  }
};

TEST_F(Rounds, AHeldRoundIsShownAndWaitsAndSoDoesTheEnd) {
  open("swiss rounds=2 hold", {"Ann", "Bob"});
  direct("start");
  EXPECT_EQ(member("Ann").event("held")["round"], 1);
  EXPECT_EQ(pairings(1)[0]["status"], "waiting");
  crash();
  world.pass(5min);
  EXPECT_EQ(standings()["awaiting"], "start");
  EXPECT_THAT(verdict("start round=2"), HasSubstr("the next round is 1"));
  direct("start round=1");
  EXPECT_THAT(verdict("start round=1"), HasSubstr("already started"));
  EXPECT_THAT(verdict("start"), HasSubstr("game 1 has no result"));
  EXPECT_THAT(verdict("finish"), HasSubstr("game 1 has no result"));
  win("Ann");
  direct("start");
  win("Ann");
  EXPECT_EQ(standings()["awaiting"], "finish");
  direct("finish");
  EXPECT_EQ(member("Bob").event("tournament_ended")["reason"], "finished");
}

TEST_F(Rounds, TypedPairingsKeepTheirNumbersWhenTheGamesBegin) {
  open("swiss hold", {"Ann", "Bob", "Cy", "Di"});
  direct("start");
  EXPECT_THAT(host.exchange("pairings\n"), HasSubstr("Round 1  game 2  "));
  direct("start");
  const Json second = pairings(1).at(1);
  EXPECT_THAT(host.exchange("pairings\n"),
              testing::ContainsRegex(text_at(second, "session") + "  \\w+, \\w+  \\(game 2\\)"));
}

TEST(HeldRound, ExpiresIfNobodyStartsIt) {
  Club club(1, settings_with([](Settings& limits) { limits.idle.value = 100s; }));
  club.open("swiss hold", {"Ann", "Bob"});
  club.direct("start");
  club.world.pass(101s);
  EXPECT_EQ(club.standings()["reason"], "expired");
}

TEST_F(Rounds, ASwapOutlastsARedraw) {
  open("swiss hold", {"Ann", "Bob", "Cy", "Di", "Ed", "Flo"});
  direct("start");
  ASSERT_EQ(tables(1), "Ann Bob, Cy Di, Ed Flo");
  direct("swap bob cy");
  const Json seated = pairings(1)[0]["names"];
  direct(fmt::format("swap {} {}", seated[0].get<std::string>(), seated[1].get<std::string>()));
  EXPECT_EQ(pairings(1)[0]["names"][0], seated[1]);
  direct("withdraw name=Ed");
  crash();
  EXPECT_EQ(tables(1), "Ann Cy, Bob Di, Flo");
}

TEST_F(Rounds, ASwapInARoundRobinOnlyChangesTheOrderOfGames) {
  open("hold", {"Ann", "Bob", "Cy", "Di"});
  direct("start");
  const auto before = all_tables();
  ASSERT_EQ(tables(1), "Ann Di, Bob Cy");
  direct("swap Ann Bob");
  crash();
  EXPECT_EQ(tables(1), "Ann Cy, Bob Di");
  EXPECT_EQ(all_tables(), before);
  EXPECT_EQ(standings()["rounds"], 3);
  direct("start");
  const bool ann_meets_bob = tables(2).starts_with("Ann Bob");
  EXPECT_THAT(verdict(ann_meets_bob ? "swap Bob Cy" : "swap Di Cy"), HasSubstr("has been played"));
  EXPECT_EQ(all_tables(), before);
}

TEST_F(Rounds, AByeInASwissHasTheOthersPairedAgain) {
  open("swiss hold", {"Ann", "Bob", "Cy"});
  EXPECT_THAT(verdict("bye Ann"), StartsWith("not_started"));
  direct("start");
  direct("bye Ann 0.5");
  EXPECT_EQ(tables(1), "Ann, Bob Cy");
  direct("bye Ann off");
  EXPECT_EQ(tables(1), "Ann Bob, Cy");
  direct("bye Ann 0.5");
  direct("start");
  EXPECT_EQ(line_of("Ann")["points"], 0.5);
  EXPECT_THAT(verdict("bye Bob"), HasSubstr("no round is drawn"));
}

TEST_F(Rounds, AByeInARoundRobinPutsTheGameOff) {
  open("hold", {"Ann", "Bob", "Cy", "Di"});
  direct("start");
  const auto before = all_tables();
  direct("bye Ann");
  EXPECT_EQ(all_tables(), before);
  direct("start");
  EXPECT_EQ(game_of("Ann"), nullptr);
  EXPECT_EQ(line_of("Ann")["points"], 0);
}

TEST_F(Rounds, ALatecomerAndADirectorAgreeInEitherOrder) {
  open("swiss hold rounds=3", {"Ann", "Bob"});
  direct("admit Di");
  direct("start");
  EXPECT_THAT(verdict(member("Cy"), "enter"), HasSubstr("add late"));
  EXPECT_EQ(ask(member("Cy"), "enter late")["applied"], true);
  EXPECT_EQ(host.event("applied")["name"], "Cy");
  EXPECT_EQ(standings()["entrants"], 2);
  crash();
  EXPECT_THAT(verdict(member("Cy"), "admit Cy"), StartsWith("forbidden"));
  direct("admit cy");
  EXPECT_EQ(member("Cy").event("directed")["message"], "Host admits Cy as a late entrant.");
  EXPECT_EQ(verdict(member("Di"), "enter"), "accepted");
  EXPECT_EQ(tables(1), "Ann Bob, Cy Di");
  ask(member("Ed"), "enter late");
  direct("withdraw name=Ed");
  EXPECT_FALSE(standings().contains("applicants"));
}

TEST_F(Rounds, ALatecomerMeetsEveryoneInARoundRobin) {
  for (const std::vector<std::string>& field :
       {std::vector<std::string>{"Ann", "Bob", "Cy", "Di", "Ed"},
        {"Ann", "Bob", "Cy", "Di", "Ed", "Flo"}}) {
    open("", field);
    direct("start");
    direct("admit bot=greedy");
    crash();
    const auto games = all_tables();
    EXPECT_EQ(games.size(), field.size() * (field.size() + 1) / 2);
    EXPECT_EQ(std::set(games.begin(), games.end()).size(), games.size());
    // Theirs are one to a round, after the one under way.
    EXPECT_LE(standings()["rounds"], field.size() + 2);
    direct("cancel");
  }
}

TEST_F(Rounds, SomeoneBroughtBackPlaysUnratedUntilTheyEnterAgain) {
  open("hold rounds=3", {"Ann", "Bob"});
  direct("start");
  ask(member("Ann"), "withdraw");
  direct("admit Ann");
  EXPECT_THAT(verdict("admit Ann"), HasSubstr("already in"));
  direct("start");
  EXPECT_EQ(game_of("Ann")["rated"], false);
  ask(member("Ann"), "enter");
  win("Ann");
  direct("start");
  EXPECT_EQ(game_of("Ann")["rated"], true);
}

TEST_F(Rounds, SomeoneAbsentIsPairedAgainOnceBackOrAdmitted) {
  for (const bool comes_back : {true, false}) {
    open("swiss hold rounds=2", {"Ann", "Bob", "Cy", "Di"});
    direct("start");
    direct("start");
    win("Cy");
    const std::string mover = pairings(1)[0]["names"][0];
    world.hang_up(*member(mover).pipe);
    world.pass(61s);
    EXPECT_EQ(line_of(mover)["absent"], true);
    EXPECT_THAT(tables(2), Not(HasSubstr(mover)));
    comes_back ? member(mover).reconnect() : direct("admit " + mover);
    world.pass(1s);
    EXPECT_THAT(tables(2), HasSubstr(mover));
  }
}

TEST_F(Rounds, KingOfTheHillPairsByRankWhoeverHasMet) {
  open("swiss hold rounds=3", {"Ann", "Bob", "Cy", "Di", "Ed"});
  direct("start");
  for (int round = 1; round <= 2; ++round) {
    direct("start");
    play_round();
  }
  EXPECT_THAT(verdict("plan 1"), HasSubstr("round 2 has already begun"));
  direct("plan king_of_the_hill=1");
  const Json table = standings().at("standings");
  const Json last = pairings(3);
  for (int place = 0; place < 5; ++place) {
    EXPECT_THAT(last[place / 2]["names"].get<std::vector<std::string>>(),
                testing::Contains(text_at(table[place], "name")));
  }
  direct("plan 2");
  crash();
  EXPECT_EQ(pairings(3).size(), 0);
  EXPECT_EQ(standings()["awaiting"], "finish");
}

TEST_F(Rounds, ControlCanBeSharedAndTakenBack) {
  open("swiss", {"Ann", "Bob"});
  for (const char* act :
       {"hold", "admit Cy", "swap Ann Bob", "bye Ann", "plan 3", "pause", "resume",
        "add_time Ann 5", "score Ann 1 0", "replay Ann", "announce Hello", "share Ann", "finish"})
    EXPECT_THAT(verdict(member("Ann"), act), StartsWith("forbidden")) << act;
  EXPECT_THAT(verdict("share Nobody"), StartsWith("not_seated"));
  member("Cy");
  direct("share Cy");
  crash();
  EXPECT_EQ(ask(member("Cy"), "standings")["director"], true);
  EXPECT_EQ(verdict(member("Cy"), "start"), "accepted");
  EXPECT_THAT(verdict(member("Cy"), "share Ann"), HasSubstr("only the organiser"));
  direct("share cy off");
  EXPECT_THAT(verdict(member("Cy"), "cancel"), StartsWith("forbidden"));
}

TEST_F(Rounds, AnnouncementsReachEntrantsAndTheLogIsForAnyone) {
  open("swiss", {"Ann", "Bob"});
  direct("announce Tea is at 8, cups=2 each");
  EXPECT_EQ(member("Bob").event("directed")["text"], "Tea is at 8, cups=2 each");
  EXPECT_THAT(verdict("announce \x1b[2J"), StartsWith("bad_request"));
  EXPECT_THAT(verdict("announce " + std::string(501, 'x')), StartsWith("bad_request"));
  direct("start");
  direct("cancel");
  crash();
  Visitor stranger(world);
  EXPECT_EQ(ask(stranger, "log limit=2")["next"], 2);
  EXPECT_EQ(stranger.exchange("log " + id + " after=1\n"),
            "   2  Host starts the tournament.\n   3  Host cancels the tournament.\n");
  EXPECT_THAT(stranger.verdict("log nothing"), StartsWith("no_tournament"));
}

TEST(FullLog, StillLetsATournamentEnd) {
  Club club(1, settings_with([](Settings& limits) { limits.tournament_acts.value = 2; }));
  club.open("hold", {"Ann", "Bob"});
  club.direct("start");
  club.direct("pause");
  EXPECT_THAT(club.verdict("announce More"), HasSubstr("max-tournament-acts"));
  for (const char* act : {"resume", "start"}) club.direct(act);
  club.win("Ann");
  EXPECT_EQ(club.verdict("finish"), "accepted");
}

}  // namespace
}  // namespace gridhall::world
