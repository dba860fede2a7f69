#include <gmock/gmock.h>

#include "tests/server/cli/program.hpp"

namespace gridhall::cli {
namespace {

using ReplayCommand = ProgramTest;
using testing::HasSubstr;

const std::string short_record =
    "#player1 a Zo\xEB\r\n#player2 b Bo\033[2J\r\n"
    ">a: FOR 8g FOR +12 12\r\n>b: QE J8 Q +16 16\r\n>b: QE -- -16 0\r\n>a: E J8 E +8 20\r\n";

TEST_F(ReplayCommand, GivesPlayersPlaysMismatchesAndTheBoard) {
  write_file("game.gcg", short_record);
  const Finished finished = run("replay game.gcg --json");
  EXPECT_EQ(finished.status, 0);
  const Json game = finished.json().at(0);
  EXPECT_EQ(game["players"][0], Json::parse(R"({"name":"Zoë","nickname":"a","score":20})"));
  ASSERT_EQ(game["plays"].size(), 3U);
  EXPECT_EQ(game["plays"][1], Json::parse(R"({"at":"8G","word":"...Q","score":16,"seat":1,
                                              "line":4,"withdrawn":true})"));
  EXPECT_EQ(game["mismatches"],
            Json::parse(R"([{"line":6,"field":"score","recorded":8,"expected":7}])"));
  EXPECT_EQ(game["board"][7], "......FORE.....");
}

TEST_F(ReplayCommand, PrintsForPeopleWithNamesAsText) {
  const std::string text = run("replay -", short_record).out;
  EXPECT_THAT(text, HasSubstr("Zoë      12  8G  FOR             FOR\n"));
  EXPECT_THAT(text, HasSubstr("Bo\uFFFD[2J   16  8G  ...Q            FORQ (withdrawn)\n"));
  EXPECT_THAT(text, HasSubstr("Line 6: the score is 8, but should be 7.\n"));
}

TEST_F(ReplayCommand, CanBeToldTheTilesAndBoard) {
  write_file("game.gcg", "#player1 a\n#player2 b\n>a: 11K ŻE +12 12\n");
  EXPECT_THAT(run("replay game.gcg --tile-set polish --layout super").out,
              HasSubstr("Every score adds up."));
}

TEST_F(ReplayCommand, NamesTheFileLineAndCause) {
  write_file("game.gcg", short_record + ">b: 1A NO +2 2");
  expect_failure("replay game.gcg", "game.gcg: line 7: the word must touch a tile");
  expect_failure("replay gone.gcg", "gone.gcg: No such file or directory");
  expect_failure("replay .", "Is a directory");
  expect_failure("replay /dev/zero", "larger than 4 MiB");
}

}  // namespace
}  // namespace gridhall::cli
