#include "tests/server/cli/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "engine/text.hpp"

namespace gridhall::cli {

std::vector<Json> Finished::json() const {
  std::vector<Json> lines;
  for (const std::string_view line : split(out, "\n")) lines.push_back(Json::parse(line));
  return lines;
}

Finished ProgramTest::run(const std::string& arguments, const std::string& input,
                          const std::string& environment) const {
  write_file("stdin", input);
  const std::string command =
      fmt::format("cd '{}' && <stdin >stdout 2>stderr env -i {} '{}' {}", folder_.path.string(),
                  environment, GRIDHALL_PROGRAM, arguments);
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), folder_.read("stdout"), folder_.read("stderr")};
}

void ProgramTest::expect_failure(const std::string& arguments, const std::string& cause) const {
  SCOPED_TRACE(arguments);
  const Finished finished = run(arguments);
  EXPECT_THAT(finished.status, testing::AnyOf(1, 2));
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err, testing::MatchesRegex("gridhall: [^\n]*\n"));
  EXPECT_THAT(finished.err, testing::HasSubstr(cause));
}

}  // namespace gridhall::cli
