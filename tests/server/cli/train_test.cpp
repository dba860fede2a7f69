#include <gmock/gmock.h>

#include "tests/server/cli/program.hpp"

namespace gridhall::cli {
namespace {

class TrainCommand : public ProgramTest {
 protected:
  TrainCommand() {
    write_file("aa.txt", "aa\n");
    write_file("tiles.csv", "Ä,12,1\nB,12,3\nQ,4,1\n");
    write_file("words.txt", "äb\nbä\nbäb\näbä\nbäbä\näbbä\n");
  }

  Json scores_with(const std::string& arguments, const std::string& bot = "equity") const {
    const Finished finished =
        run("match " + bot + " greedy --json --games 6 --seed 1" + own_language + arguments);
    EXPECT_EQ(finished.err, "");
    return finished.json().at(0)["players"];
  }

  const std::string own_language =
      " --words aa.txt --tiles t=tiles.csv --lexicon mine:t=words.txt --option lexicon=mine ";
};

TEST_F(TrainCommand, WritesATableThatChangesHowTheBotPlays) {
  const Finished finished = run("train out.csv --games 6 --generations 2 --json" + own_language);
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Json result = finished.json().at(0);
  EXPECT_EQ(result["games"], 9);
  EXPECT_LT(result["tiles"]["Q"], result["tiles"]["B"]);
  EXPECT_NE(scores_with("--leaves mine=out.csv"), scores_with(""));
}

TEST_F(TrainCommand, WritesAModelThatChangesHowTacticianPlays) {
  const Finished finished = run("train out.csv --bot Tactician --games 8 --json" + own_language);
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.json().at(0)["games"], 8);
  EXPECT_NE(scores_with("--tactics mine=out.csv", "tactician"), scores_with("", "tactician"));
  EXPECT_EQ(scores_with("--tactics mine=out.csv"), scores_with(""));
}

TEST_F(TrainCommand, FailuresNameTheirCause) {
  write_file("bad.csv", "tiles,term\nA,much\n");
  expect_failure("train no/out.csv --words aa.txt", "cannot write no/out.csv");
  expect_failure("train out.csv --words aa.txt --option lexicon=fr", "no lexicon \"fr\"");
  expect_failure("train out.csv --option hints=false", "lexicon, tiles, board or bingo_bonus");
  expect_failure("train out.csv --bot greedy", "equity,tactician");
  expect_failure("train out.csv --bot tactician --generations 2", "is only for equity");
  expect_failure("train out.csv --bot tactician --games 100001", "at most 100000");
  expect_failure("match equity equity --words aa.txt --tactics bad.csv", "lacks the heading");
  expect_failure("match equity equity --words aa.txt --leaves bad.csv", "bad.csv: line 2");
  expect_failure("match equity equity --words aa.txt --leaves fr=bad.csv", "no lexicon \"fr\"");
}

}  // namespace
}  // namespace gridhall::cli
