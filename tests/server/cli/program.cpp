#include "tests/server/cli/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "engine/text.hpp"

namespace gridhall::cli {
namespace {

std::string content_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

std::vector<Json> Finished::json() const {
  std::vector<Json> lines;
  for (const std::string_view line : split(out, "\n")) lines.push_back(Json::parse(line));
  return lines;
}

ProgramTest::ProgramTest() {
  std::string pattern = testing::TempDir() + "gridhall-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

ProgramTest::~ProgramTest() { std::filesystem::remove_all(folder_); }

void ProgramTest::write_file(const std::string& name, const std::string& content) const {
  std::ofstream(folder_ / name, std::ios::binary) << content;
}

Finished ProgramTest::run(const std::string& arguments, const std::string& input,
                          const std::string& environment) const {
  write_file("stdin", input);
  const std::string command =
      fmt::format("cd '{}' && <stdin >stdout 2>stderr env -i {} '{}' {}", folder_.string(),
                  environment, GRIDHALL_PROGRAM, arguments);
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), content_of(folder_ / "stdout"), content_of(folder_ / "stderr")};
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
