#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "protocol/json.hpp"

namespace gridhall::cli {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;

  /// Each line of standard output.
  std::vector<Json> json() const;
};

/// Runs the real program in a folder of its own, with no GRIDHALL_ variable inherited.
class ProgramTest : public testing::Test {
 protected:
  ProgramTest();
  ~ProgramTest() override;

  void write_file(const std::string& name, const std::string& content) const;

  /// The shell reads `arguments`, and `environment` as NAME=VALUE words.
  Finished run(const std::string& arguments, const std::string& input = "",
               const std::string& environment = "") const;

  /// Expects a failure with nothing printed but one line on standard error that holds `cause`.
  void expect_failure(const std::string& arguments, const std::string& cause) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace gridhall::cli
