#include <gmock/gmock.h>

#include "tests/server/cli/program.hpp"

namespace gridhall::cli {
namespace {

using testing::HasSubstr;

std::string for_with_rack(const std::string& rack, const std::string& opcodes = "") {
  return "15/15/15/15/15/15/15/6FOR6/15/15/15/15/15/15/15 " + rack + "/ 0/12 0" + opcodes;
}

class MovesCommand : public ProgramTest {
 protected:
  MovesCommand() { write_file("few.txt", "for\nfore\nfort\nforte\n"); }
};

TEST_F(MovesCommand, ListsEveryPlayBestFirst) {
  const Finished finished = run("moves --words few.txt --json", for_with_rack("ET"));
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  EXPECT_EQ(finished.out, R"({"plays":[{"at":"8G","word":"...TE","score":8},)"
                          R"({"at":"8G","word":"...E","score":7},)"
                          R"({"at":"8G","word":"...T","score":7}],"total":3})"
                          "\n");
}

TEST_F(MovesCommand, PrintsTheTopPlaysForPeople) {
  EXPECT_EQ(run("moves --words few.txt --top 1", for_with_rack("ET")).out,
            "Line 1, rack ET: 3 legal plays\n"
            "    8  8G  ...TE           FORTE\n");
}

TEST_F(MovesCommand, NeedsNoWordList) {
  const Finished finished = run("moves", for_with_rack("CEPS"));
  EXPECT_THAT(finished.out, HasSubstr("FORCEPS"));
  EXPECT_EQ(finished.err, "");
}

TEST_F(MovesCommand, ABadLineGetsItsNumberAndStopsNothing) {
  const Finished finished = run("moves --words few.txt --json",
                                "\uFEFF" + for_with_rack("E") + "\r\n\r\n" + for_with_rack("QQ") +
                                    "\r" + std::string(200'000, '1') + "\n" + for_with_rack("Q"));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("line 3: the position has 2 of the tile Q"));
  EXPECT_THAT(finished.err, HasSubstr("line 4: a CGP position has at most"));
  const std::vector<Json> answers = finished.json();
  ASSERT_EQ(answers.size(), 4U);
  EXPECT_EQ(answers[0]["total"], 1);
  EXPECT_EQ(answers[1]["line"], 3);
  EXPECT_EQ(answers[1]["error"]["code"], "bad_request");
  EXPECT_EQ(answers[3]["plays"], Json::array());
}

TEST_F(MovesCommand, OwnWordsStandInForTheLexiconThatAPositionNames) {
  const std::string position = for_with_rack("E", " lex CSW21;");
  EXPECT_EQ(run("moves --json", position, "GRIDHALL_WORDS=few.txt").json().at(0)["total"], 1);
  EXPECT_THAT(run("moves --words few.txt --lexicon b=few.txt", position).err,
              HasSubstr("no lexicon \"CSW21\""));
}

TEST_F(MovesCommand, TakesLexiconsTilesAndBoardsFromOptionsOrTheEnvironment) {
  write_file("ab.txt", "ab\n");
  write_file("ab.csv", "?,0,0\nA,9,2\nB,9,5\n");
  write_file("tiny.txt", "...\n.=.\n...\n");
  const std::string position = "3/3/3 AB/ 0/0 0 lex ab; bdn tiny;";
  const std::string command = "moves --json --words few.txt ";
  const Finished by_option =
      run(command + "--lexicon ab:two=ab.txt --tiles two=ab.csv --board tiny=tiny.txt", position);
  EXPECT_EQ(by_option.json().at(0)["plays"][0]["score"], 21) << by_option.err;
  EXPECT_EQ(run(command, position,
                "GRIDHALL_LEXICON=x=few.txt,ab:two=ab.txt GRIDHALL_TILES=two=ab.csv "
                "GRIDHALL_BOARD=tiny=tiny.txt")
                .out,
            by_option.out);
}

TEST_F(MovesCommand, AnOptionReplacesItsVariable) {
  EXPECT_EQ(run("moves --words few.txt --lexicon a=few.txt", "",
                "GRIDHALL_WORDS=gone GRIDHALL_LEXICON=b=gone")
                .status,
            0);
}

TEST_F(MovesCommand, ReportsSkippedWordsAndUnusableFiles) {
  write_file("mixed.txt", "for\nfore\nfort\nf0r\n");
  EXPECT_THAT(run("moves --words mixed.txt").err, HasSubstr("mixed.txt: read 3 words, skipped 1"));
  expect_failure("moves --words gone.txt", "gone.txt: No such file or directory");
  expect_failure("moves --lexicon few.txt", "NAME=FILE");
}

}  // namespace
}  // namespace gridhall::cli
