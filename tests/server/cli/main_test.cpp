#include <gmock/gmock.h>

#include "tests/server/cli/program.hpp"

namespace gridhall::cli {
namespace {

using CommandLine = ProgramTest;

TEST_F(CommandLine, PrintsItsVersionHelpAndCredits) {
  EXPECT_THAT(run("--version").out, testing::MatchesRegex("gridhall [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  EXPECT_THAT(run("--credits").out, testing::HasSubstr("Kevin Atkinson"));
  const Finished help = run("moves --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, testing::HasSubstr("GRIDHALL_WORDS"));
}

TEST_F(CommandLine, SaysInOneLineWhatIsWrongWithIt) {
  expect_failure("", "A subcommand is required (see gridhall --help)");
  expect_failure("mvoes", "no subcommand mvoes; the nearest is moves");
  expect_failure("moves --tpo 3", "--tpo");
  expect_failure("moves --top 0", "(see gridhall moves --help)");
  expect_failure("replay 'two\nlines\033[2J'", "two\uFFFDlines\uFFFD[2J");
}

TEST_F(CommandLine, FailsIfItsOutputIsLost) {
  expect_failure("--version >/dev/full", "cannot write the output");
}

}  // namespace
}  // namespace gridhall::cli
