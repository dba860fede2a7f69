#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Operating : public testing::Test {
 protected:
  void SetUp() override {
    ann.must("register Ann");
    eve.must("register Eve");
    boss.must("admin_list admin_token=sixteen-letters-or-more");
  }

  void restart() {
    world.restart();
    boss.pipe = world.connect();
    boss.must("admin_list admin_token=sixteen-letters-or-more");
  }

  World world{
      settings_with([](Settings& settings) { settings.admin_token = "sixteen-letters-or-more"; })};
  Visitor boss{world};
  Visitor ann{world};
  Visitor eve{world, "192.0.2.66"};
};

TEST_F(Operating, NeedsTheToken) {
  for (const char* command : {"admin_list", "admin_end x", "admin_remove Ann", "admin_ban Ann",
                              "admin_unban Ann", "admin_reset_token Ann"}) {
    EXPECT_THAT(eve.verdict(command), StartsWith("forbidden")) << command;
    EXPECT_THAT(eve.verdict(command + std::string(" admin_token=guess")), StartsWith("forbidden"))
        << command;
  }
  for (int guess = 0; guess < 300; ++guess) eve.ask("admin_list admin_token=guess");
  EXPECT_THAT(eve.verdict("admin_list admin_token=sixteen-letters-or-more"),
              StartsWith("limit_reached"));

  World without;
  EXPECT_THAT(Visitor(without).verdict("admin_list admin_token=\"\""), HasSubstr("--admin-token"));
}

TEST_F(Operating, ListsPlayersAndPrivateSessionsInPages) {
  ann.must("create scrabble me open private=true");
  const Json players = boss.must("admin_list limit=1 offset=1");
  EXPECT_EQ(players["players"][0]["name"], "Eve");
  EXPECT_EQ(players["players"][0]["addresses"], Json::array({"192.0.2.66"}));
  EXPECT_EQ(boss.must("admin_list limit=1")["next"], 1);
  EXPECT_EQ(boss.must("admin_list sessions")["sessions"][0]["private"], true);
  EXPECT_THAT(boss.exchange("admin_list sessions\n"), HasSubstr("private  Ann, (open)"));
}

TEST_F(Operating, EndsAnyKindOfSessionWithNoWinner) {
  for (const char* words : {"scrabble", "scrabble me open private=true", "monsters"}) {
    const std::string id = ann.must("create " + std::string(words))["session"];
    boss.must("admin_end " + id);
    const Json ended = ann.event("ended");
    EXPECT_EQ(ended["reason"], "cancelled") << words;
    EXPECT_EQ(ended["winners"], Json::array()) << words;
    EXPECT_THAT(boss.verdict("admin_end " + id), StartsWith("game_over"));
  }
  boss.must("admin_end " + ann.must("organise scrabble")["tournament"].get<std::string>());
  EXPECT_EQ(ann.event("tournament_ended")["reason"], "cancelled");
}

TEST_F(Operating, AnEndedTournamentGameGivesNobodyAPoint) {
  const std::string id = ann.must("organise scrabble size=2")["tournament"];
  for (Visitor* entrant : {&ann, &eve}) entrant->must("enter " + id);
  world.pass(1s);
  boss.must("admin_end " + ann.event("started")["session"].get<std::string>());
  EXPECT_EQ(ann.event("result")["points"], Json::array({0, 0}));
}

TEST_F(Operating, ABanForfeitsGamesAndLastsUntilItIsLifted) {
  start_game(ann, eve, "scrabble");
  const std::string tournament = ann.must("organise scrabble")["tournament"];
  eve.must("enter " + tournament);
  boss.must("admin_ban eve reason=spam");
  EXPECT_NE(eve.event("signed_out"), nullptr);
  EXPECT_EQ(ann.event("withdrew")["name"], "Eve");
  EXPECT_EQ(ann.event("ended")["winners"], Json::array({0}));

  restart();
  Visitor again(world, "192.0.2.66");
  EXPECT_EQ(again.verdict("hello token=" + eve.token), "forbidden: this player is banned: spam");
  EXPECT_THAT(again.verdict("register Eve"), StartsWith("name_taken"));
  EXPECT_EQ(boss.must("admin_list bans")["total"], 1);
  boss.must("admin_unban Eve");
  again.must("hello token=" + eve.token);
  EXPECT_THAT(boss.verdict("admin_unban Eve"), HasSubstr("not banned"));
}

TEST_F(Operating, AnAddressBanSparesOtherAddressesAndOperators) {
  boss.must("admin_ban Eve addresses=true");
  Visitor neighbour(world, "192.0.2.66");
  EXPECT_EQ(neighbour.verdict("create monsters"), "forbidden: this address is banned");
  ann.must("create monsters");
  neighbour.must("admin_unban 192.0.2.66 admin_token=sixteen-letters-or-more");
  neighbour.must("create monsters");
}

TEST_F(Operating, ABanThatCannotBeStoredIsRefusedAndDoesNotHold) {
  world.store.write_fault = [] { return Fault::refused; };
  EXPECT_THAT(boss.verdict("admin_ban Eve"), StartsWith("unavailable"));
  world.store.write_fault = [] { return Fault::none; };
  EXPECT_EQ(eve.must("hello")["name"], "Eve");
}

TEST_F(Operating, RemovingAPlayerFreesTheNameAndTakesTheRatings) {
  for (const bool finish : {true, false}) {
    for (Visitor* seeker : {&ann, &eve}) seeker->must("seek monsters total_seconds=600");
    world.pass(60s);
    const std::string id = eve.event("matched")["session"];
    if (finish) eve.must("resign " + id);
  }
  ASSERT_EQ(ann.must("leaderboard monsters")["players"].size(), 2U);
  restart();
  boss.must("admin_remove Eve");
  ann.reconnect();
  EXPECT_EQ(ann.must("leaderboard monsters")["players"].size(), 1U);
  EXPECT_EQ(boss.must("admin_list sessions")["total"], 0);
  Visitor other(world);
  EXPECT_THAT(other.verdict("hello token=" + eve.token), StartsWith("bad_token"));
  other.must("register Eve");
}

TEST_F(Operating, AResetTokenKeepsTheSeatsAndShutsTheOldOneOut) {
  const std::string id = start_game(ann, eve, "scrabble");
  const std::string token = boss.must("admin_reset_token Ann")["player_token"];
  EXPECT_THAT(ann.verdict("pass session=" + id), StartsWith("not_seated"));
  EXPECT_THAT(ann.verdict("hello token=" + ann.token), StartsWith("bad_token"));
  EXPECT_EQ(ann.must("hello token=" + token)["sessions"], Json::array({id}));
  EXPECT_THAT(world.reports,
              testing::ElementsAre(testing::AllOf(HasSubstr("Ann"), Not(HasSubstr(token)))));
}

TEST_F(Operating, GuestsWhoShareANameAreToldApartById) {
  Visitor first(world);
  Visitor second(world);
  for (Visitor* guest : {&first, &second}) guest->must("hello Sam");
  EXPECT_THAT(boss.verdict("admin_ban Sam"), HasSubstr("2 guests"));
  EXPECT_THAT(boss.verdict("admin_ban Nobody"), HasSubstr("Nobody"));
  boss.must("admin_ban " + boss.must("admin_list")["players"][2]["player"].get<std::string>());
  EXPECT_EQ(boss.must("admin_list")["total"], 3);
}

}  // namespace
}  // namespace gridhall::world
