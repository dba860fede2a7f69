#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>

namespace gridhall::cli {

/// `--data`. It must outlive the parsing.
class DataOption {
 public:
  void add_to(CLI::App& command) {
    command.add_option("--data", given_, "The data folder (gridhall in your XDG data folder)")
        ->type_name("DIR")
        ->envname("GRIDHALL_DATA");
  }

  std::filesystem::path folder() const {
    if (!given_.empty()) return given_;
    if (const auto data = absolute_variable("XDG_DATA_HOME"); !data.empty())
      return data / "gridhall";
    if (const auto home = absolute_variable("HOME"); !home.empty())
      return home / ".local/share/gridhall";
    throw std::runtime_error("HOME is not set, so name the data folder with --data");
  }

 private:
  /// The XDG rules say to ignore a relative path.
  static std::filesystem::path absolute_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && value[0] == '/' ? value : "";
  }

  std::string given_;
};

}  // namespace gridhall::cli
