#include <gmock/gmock.h>

#include "tests/server/cli/program.hpp"

namespace gridhall::cli {
namespace {

/// FOR and a column of eight Is are on the board. The other tiles of the game are E, T and Q.
class SolveCommand : public ProgramTest {
 protected:
  SolveCommand() {
    write_file("few.txt", "for\nfore\nfort\nforte\n");
    write_file("tiles.csv", "?,0,0\nE,1,1\nF,1,4\nI,8,1\nO,1,1\nQ,1,10\nR,1,1\nT,1,1\n");
  }

  Finished solve(const std::string& options, const std::string& rest) const {
    return run("solve " + equipment + options, board + rest);
  }

  const std::string equipment = "--lexicon few:own=few.txt --tiles own=tiles.csv --words few.txt ";
  const std::string board = "15/15/15/15/15/15/7I7/6FOR6/7I7/7I7/7I7/7I7/7I7/7I7/7I7 ";
};

TEST_F(SolveCommand, GivesTheValueAndTheLine) {
  const Finished finished = solve("--json", "ET/Q 0/12 0 lex few;");
  EXPECT_EQ(finished.status, 0);
  const Json answer = finished.json().at(0);
  EXPECT_EQ(answer["value"], 7 + 8 + 20);
  EXPECT_EQ(answer["exact"], true);
  EXPECT_EQ(answer["line"].dump(), R"([{"cmd":"play","at":"8G","word":"...T","score":7},)"
                                   R"({"cmd":"pass","score":0},)"
                                   R"({"cmd":"play","at":"8G","word":"....E","score":8}])");
}

TEST_F(SolveCommand, WorksOutTheOtherRackAndPrintsForPeople) {
  EXPECT_EQ(solve("", "ET/ 0/12 0 lex few;").out,
            "Line 1: +35 for the player to move, exact\n"
            "    7  8G  ...T            FORT\n"
            "    0  pass\n"
            "    8  8G  ....E           FORTE\n");
}

TEST_F(SolveCommand, APassEndsAGameThatIsOneTurnFromItsScorelessLimit) {
  EXPECT_EQ(solve("--json", "Q/ET 0/12 0 lex few;").json().at(0)["value"], -35);
  EXPECT_EQ(solve("--json", "Q/ET 0/12 5 lex few;").json().at(0)["value"], 2 - 10);
}

TEST_F(SolveCommand, WithNoTimeItStillMovesButClaimsNoProof) {
  const Json answer = solve("--json --time 0", "ET/Q 0/12 0 lex few;").json().at(0);
  EXPECT_EQ(answer["exact"], false);
  EXPECT_EQ(answer["line"].size(), 1U);
}

TEST_F(SolveCommand, TakesTheSameInputsAndTimesAsAnalyze) {
  const std::string lines =
      "\uFEFF" + board + "Q/ET 0/12 0 lex few;\r\n" + board + "ET/Q 0/12 0 lex few;";
  write_file("two.cgp", lines);
  for (const std::string command : {"solve ", "analyze "}) {
    for (const char* rest : {"two.cgp --time 0.05", "- --ms 50", "--work 50", "--time 0"}) {
      const Finished finished = run(command + equipment + rest + " --json --turn 2", lines);
      EXPECT_EQ(finished.err, "") << command << rest;
      EXPECT_EQ(finished.json().size(), 1U) << command << rest;
    }
    expect_failure(command + "--time 1 --work 1", "excludes");
    expect_failure(command + "missing.cgp", "missing.cgp: No such file");
  }
  EXPECT_EQ(run("solve two.cgp --json --turn 2 " + equipment).json().at(0)["value"], 35);
}

TEST_F(SolveCommand, SolvesEachTurnOfARecordsEndgame) {
  write_file("tiles.csv", "?,0,0\nE,1,1\nF,1,4\nI,1,1\nO,1,1\nQ,11,1\nR,1,1\nT,1,1\n");
  const std::string record =
      "A title\n#player1 a Ann\n#player2 b Bo\n#lexicon few\n>a: FORQQQQ 8G FOR +12 12\n"
      ">b: EIQQQQT 8G ...T +7 7\n>a: QQQQQQQ - +0 12\n";
  const std::vector<Json> turns = run("solve --json " + equipment, record).json();
  ASSERT_EQ(turns.size(), 2U);
  EXPECT_EQ(turns[0]["turn"], 2);
  EXPECT_EQ(turns[0]["player"], "Bo");
  EXPECT_EQ(turns[0]["value"], 7 + 8 + 7 - 5);
  EXPECT_EQ(turns[1]["value"], -(8 + 7 - 5));
  write_file("game.gcg", record);
  EXPECT_THAT(run("solve game.gcg --turn 3 " + equipment).out,
              testing::StartsWith("Turn 3, Ann: -10 for the player to move, exact"));
  expect_failure("solve game.gcg --turn 1 " + equipment, "in turn 1, the bag must be empty");
}

TEST_F(SolveCommand, SaysWhyAPositionIsNoEndgame) {
  for (const auto& [rest, cause] :
       {std::pair{"ET/Q 0/12 0", "line 1: the bag must be empty, but it holds 80"},
        {"E/T/Q 0/0/12 0 lex few;", "for two players, not 3"},
        {"/Q 0/12 0 lex few;", "the player to move has no tiles"},
        {"ETQ/ 0/12 0 lex few;", "the game is over"}}) {
    const Finished finished = solve("", rest);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::HasSubstr(cause));
  }
  expect_failure("solve --time -1", "--time");
  expect_failure("solve --time nan", "from 0 to 86400");
}

}  // namespace
}  // namespace gridhall::cli
