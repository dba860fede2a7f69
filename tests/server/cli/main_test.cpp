#include <gmock/gmock.h>

#include "engine/text.hpp"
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

TEST_F(CommandLine, HelpNamesValuesAndNotTheirTypes) {
  const std::string help = run("serve --help").out + run("arena run --help").out;
  EXPECT_THAT(help, testing::Not(testing::ContainsRegex("\\b(U?INT|FLOAT)\\b|TEXT:")));
  for (const char* option :
       {"--port N=7070 ", "--max-seeks N=100 ", "--max-page N=1000 (1 to 100000) ",
        "--stall-seconds SECONDS=120 ", "--tls-key FILE ", "--log-format {text,json}=text ",
        "--minutes NUMBER (0.001 to 1000000)"})
    EXPECT_THAT(help, testing::HasSubstr(option));
}

TEST_F(CommandLine, SaysInOneLineWhatIsWrongWithIt) {
  expect_failure("", "A subcommand is required (see gridhall --help)");
  expect_failure("mvoes", "no subcommand mvoes; the nearest is moves");
  expect_failure("moves --tpo 3", "--tpo");
  expect_failure("moves --top 0", "(see gridhall moves --help)");
  expect_failure("replay 'two\nlines\033[2J'", "two\uFFFDlines\uFFFD[2J");
}

TEST_F(CommandLine, NamesAnUnknownFlagInEverySubcommand) {
  std::vector<std::string> commands{""};
  for (std::size_t next = 0; next < commands.size(); ++next) {
    const std::string command = commands[next];
    expect_failure(command + " --bogus 1", "there is no option --bogus; the nearest is --");
    const std::string help = run(command + " --help").out;
    const std::size_t list = std::min(help.find("\nSubcommands:"), help.size());
    for (const std::string_view line : split(std::string_view(help).substr(list), "\n")) {
      if (line.starts_with("  ") && line[2] != ' ')
        commands.push_back(command + ' ' + std::string(split(line, " ,").front()));
    }
  }
  EXPECT_THAT(commands, testing::IsSupersetOf({" connect", " admin ban", " arena run"}));
}

TEST_F(CommandLine, SuggestsWhatWasMeant) {
  expect_failure("admin --admin-tokn=secret ban",
                 "no option --admin-tokn; the nearest is --admin-token (see gridhall admin ban");
  expect_failure("admin ban Eve --reasn spam", "the nearest is --reason");
  expect_failure("--top 1 moves", "the option --top goes after moves");
  expect_failure("admin list", "--admin-token is required (see gridhall admin --help)");
  expect_failure("admin lst", "no subcommand lst; the nearest is list");
}

TEST_F(CommandLine, FailsIfItsOutputIsLost) {
  expect_failure("--version >/dev/full", "cannot write the output");
}

}  // namespace
}  // namespace gridhall::cli
