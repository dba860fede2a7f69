#include <gmock/gmock.h>

#include "engine/scrabble/analysis.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

Table table_with(const std::string& rest) { return Table(with_row_8("6FOR6", rest)); }

std::string champions_answer(const Table& table, Work work = 8 * work_per_ms) {
  const auto champion = [work](const View& view) {
    Meter meter;
    Random random{Seed{}};
    return find_bot("champion").choose(view, random, {meter, work});
  };
  return choice_of(champion, table);
}

Analysis review_of(const Table& table, const std::optional<Move>& played = std::nullopt) {
  Meter meter;
  Random random{Seed{}};
  return analyse(table.game.view(), played, 3, random, {meter, 30 * work_per_ms});
}

bool is_play(const RatedMove& rated) { return std::holds_alternative<Play>(rated.move); }

TEST(ScorelessEnd, APassThatWinsIsTakenWhateverTheLimitTheSeatsAndTheTime) {
  // The mover loses 7 points, and any other rack at least 5.
  for (const char* rest :
       {"AEILNOT/ 24/20 5", "AEILNOT/ 24/20 0 mcnz 1;", "AEILNOT/ 24/20 9 mcnz 10;",
        "AEILNOT// 24/20/9 8", "AEILNOT/// 24/9/20/0 11"}) {
    SCOPED_TRACE(rest);
    const Table table = table_with(rest);
    EXPECT_EQ(champions_answer(table), "pass");
    EXPECT_EQ(champions_answer(table, 0), "pass");
    const RatedMove best = review_of(table).best.front();
    EXPECT_EQ(best.move, Move(Pass{}));
    EXPECT_EQ(best.win, certain);
    EXPECT_NE(choice_of(equity_bot, table), "pass");
  }
}

TEST(ScorelessEnd, AGameIsNotEndedBeforeTheOtherSideHasHadATurn) {
  for (const char* rest : {"AEILNOT/ 0/0 0 mcnz 1;", "FORQZJX/ 0/0 0 mcnz 1;"}) {
    EXPECT_THAT(champions_answer(Table(with_row_8("15", rest))),
                testing::Not(testing::ContainsRegex("exchange|pass")));
  }
}

TEST(ScorelessEnd, APassThatLosesOrEndsNothingIsNotTaken) {
  for (const char* rest : {"AEILNOT/ 20/70 5", "AEILOTZ/ 34/20 4", "AEILNOT// 24/20/70 8"})
    EXPECT_TRUE(is_play(review_of(table_with(rest)).best.front())) << rest;
  EXPECT_EQ(review_of(table_with("AEILNOT/ 20/70 5"), Pass{}).played->win, 0);
  // One turn later, this pass would be a sure win.
  EXPECT_LT(review_of(table_with("AEILNOT/ 24/20 4"), Pass{}).played->win, certain / 100 * 55);
}

TEST(ScorelessEnd, AnExchangeEndsItWhenTheRackWouldCostTheLead) {
  const Table table = table_with("QZJXKVV/ 30/20 5");
  EXPECT_THAT(champions_answer(table), testing::StartsWith("exchange"));
  const Analysis analysis = review_of(table, Pass{});
  EXPECT_GT(analysis.best.front().win, certain / 100 * 95);
  EXPECT_EQ(analysis.played->win, 0);
}

TEST(ScorelessEnd, TheOpponentIsNotGivenAPassThatWins) {
  const Table table = table_with("EUUVVWW/ 20/70 4");
  ASSERT_THAT(choice_of(equity_bot, table), testing::StartsWith("exchange"));
  for (const Work ms : {4, 8, 30, 100}) {
    EXPECT_THAT(champions_answer(table, ms * work_per_ms),
                testing::Not(testing::ContainsRegex("exchange|pass")));
  }
  const Analysis analysis = review_of(table, equity_bot(table.game.view()));
  EXPECT_TRUE(is_play(analysis.best.front()));
  EXPECT_LT(analysis.played->win, certain / 100);
}

TEST(ScorelessEnd, APassInAnEndgameIsValuedByTheTrueCount) {
  const auto value_of_pass = [](const std::string& scoreless_turns) {
    const Table table("15/15/15/15/15/15/15/6FOR6/6A8/6A8/6I8/6I8/6N8/6N8/2SSUUZT7 E/QV 0/0 " +
                          scoreless_turns + " ld few;",
                      short_bag_library());
    return review_of(table, Pass{}).played->equity / one_point;
  };
  // The other side is stuck. If it can end the game, that is for the Q and the V, less the E.
  EXPECT_EQ(value_of_pass("5"), 13);
  EXPECT_EQ(value_of_pass("4"), 13);
  // Otherwise FORE still goes out.
  EXPECT_EQ(value_of_pass("3"), 7 + 2 * 14);
}

TEST(ScorelessEnd, APhonyIsLeftIfTakingItOffWouldLoseTheGame) {
  for (const auto& [scores, challenges] : {std::pair{"120/20", false}, {"20/120", true}}) {
    Table table = table_with(std::string("AEILNOU/AEEGIST ") + scores + " 5 cr double;");
    table.play("8G", "FORU");
    EXPECT_EQ(champions_answer(table) == "challenge", challenges) << scores;
  }
}

}  // namespace
}  // namespace gridhall::scrabble
