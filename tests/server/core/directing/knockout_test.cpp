#include "tests/server/core/directing/club.hpp"

namespace gridhall::world {
namespace {

class Knockout : public testing::Test, protected Club {};

TEST_F(Knockout, TheBestSeedsGetTheByesAndMeetLast) {
  open("knockout seeding=entry", {"Ann", "Bob", "Cy", "Di", "Ed", "Flo"});
  direct("start");
  EXPECT_EQ(tables(1), "Ann, Bob, Cy Flo, Di Ed");
  EXPECT_THAT(verdict(member("Gil"), "enter late"), HasSubstr("no new entrant"));
  for (const char* winner : {"Cy", "Ed"}) win(winner);
  EXPECT_EQ(tables(2), "Ann Ed, Bob Cy");
  crash();
  for (const char* winner : {"Ed", "Bob", "Ed"}) win(winner);
  const Json view = standings();
  EXPECT_EQ(view["reason"], "finished");
  EXPECT_EQ(view["bracket"].back()["seeds"], Json({2, 5}));
  EXPECT_EQ(view["bracket"].back()["winner"], 1);
  for (const auto& [name, rank] :
       {std::pair{"Ed", 1}, {"Bob", 2}, {"Ann", 3}, {"Cy", 3}, {"Di", 5}})
    EXPECT_EQ(line_of(name)["rank"], rank) << name;
}

TEST_F(Knockout, IsSeededByRatingWithTheUnratedLast) {
  open("", {"Cy", "Di"});
  direct("start");
  win("Di");
  open("knockout hold", {"Ann", "Bob", "Cy", "Di"});
  direct("start");
  EXPECT_EQ(standings()["bracket"][0]["names"], Json({"Di", "Bob"}));
  EXPECT_EQ(standings()["bracket"][1]["names"], Json({"Cy", "Ann"}));
  direct("admit bot=greedy");
  EXPECT_EQ(tables(1), "Ann, Bob bot:greedy, Cy, Di");
}

TEST_F(Knockout, TakesTheBestOfAnEarlierTournament) {
  open("swiss rounds=1", {"Ann", "Bob", "Cy", "Di"});
  direct("start");
  const std::string final = "organise monsters knockout top=2 seeding=" + id;
  EXPECT_THAT(host.verdict(final), HasSubstr("has not ended"));
  direct("share Cy");
  direct("score Bob 5 4");
  direct("score Di 9 0");
  EXPECT_THAT(member("Ann").verdict(final), StartsWith("forbidden"));
  const std::string earlier = std::exchange(id, host.must(final).at("tournament"));
  EXPECT_EQ(member("Di").events().back()["tournament"], id);
  EXPECT_EQ(verdict(member("Cy"), "start"), "accepted");
  EXPECT_EQ(standings()["bracket"][0]["names"], Json({"Di", "Bob"}));
  EXPECT_EQ(game_of("Di")["rated"], false) << "they did not enter it themselves";

  open("knockout hold seeding=" + earlier, {"Ed", "Cy", "Ann", "Bob"});
  direct("start");
  EXPECT_EQ(tables(1), "Ann Cy, Bob Ed");
}

TEST_F(Knockout, AMatchStopsOnceDecidedAndTheFirstMoveAlternates) {
  open("knockout games=5", {"Ann", "Bob"});
  direct("start");
  for (const char* winner : {"Bob", "Ann", "Bob", "Bob"}) win(winner);
  const Json games = pairings();
  ASSERT_EQ(games.size(), 4);
  EXPECT_EQ(games[0]["names"][0], games[1]["names"][1]);
  EXPECT_EQ(standings()["bracket"][0]["points"], Json({1, 3}));
  EXPECT_EQ(line_of("Bob")["rank"], 1);
}

TEST_F(Knockout, ALevelMatchGoesBySpreadThenTieBreaksThenSeed) {
  open("knockout games=2", {"Ann", "Bob"});
  direct("start");
  direct("score Ann 5 4");
  direct("score Bob 9 4");
  EXPECT_EQ(line_of("Ann")["rank"], 2);

  open("knockout seeding=entry", {"Bob", "Ann"});
  direct("start");
  for (int game = 0; game < 3; ++game) direct("score Ann 4 4");
  EXPECT_EQ(standings()["reason"], "finished");
  EXPECT_EQ(line_of("Ann")["rank"], 2);
  EXPECT_THAT(verdict("score 1 5 4"), "accepted");
}

TEST_F(Knockout, ATieBreakThatACorrectionMakesNeedlessDoesNotCount) {
  open("knockout", {"Ann", "Bob"});
  direct("start");
  direct("score 1 400 400");
  direct("score 1 410 400");
  direct("score Bob 450 400");
  EXPECT_EQ(line_of("Ann")["rank"], 1);
  EXPECT_EQ(line_of("Bob")["rank"], 2);
}

TEST_F(Knockout, WithdrawingProtectsNoLeadAndCanBeUndone) {
  open("knockout games=2 hold", {"Ann", "Bob"});
  direct("start");
  direct("start");
  direct("score Ann 410 400");
  direct("withdraw name=Ann");
  EXPECT_EQ(line_of("Ann")["rank"], 2);
  direct("admit Ann");
  direct("replay Ann");
  win("Ann");
  EXPECT_EQ(line_of("Bob")["rank"], 2);
}

TEST_F(Knockout, ACorrectionRedrawsAHeldRoundButCannotUndoAPlayedOne) {
  open("knockout hold seeding=entry", {"Ann", "Bob", "Cy", "Di"});
  direct("start");
  direct("start");
  for (const char* winner : {"Ann", "Bob"}) win(winner);
  EXPECT_THAT(verdict("swap Ann Di"), HasSubstr("Di has no game in round 2"));
  direct("score Di 3 2");
  crash();
  EXPECT_EQ(tables(2), "Bob Di");
  direct("start");
  for (const char* act : {"score 1 9 0", "replay 1"})
    EXPECT_THAT(verdict(act), HasSubstr("would change who won")) << act;
  EXPECT_EQ(verdict("score 1 0 9"), "accepted");
}

TEST_F(Knockout, RefusesSettingsThatDoNotSuitIt) {
  for (const char* words :
       {"knockout table=3", "knockout rounds=3", "swiss games=3", "knockout top=2",
        "knockout king_of_the_hill=1", "swiss rounds=2 king_of_the_hill=3"})
    EXPECT_THAT(host.verdict(std::string("organise monsters ") + words), StartsWith("bad_request"));
  EXPECT_THAT(host.verdict("organise monsters knockout seeding=ratings"),
              StartsWith("no_tournament"));
}

}  // namespace
}  // namespace gridhall::world
