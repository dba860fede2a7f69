#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "engine/scrabble/library.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {

/// The options that name word lists, tile sets, boards and leave values. It must outlive the
/// parsing.
class LibraryOptions {
 public:
  /// `--words`, `--lexicon`, `--tiles`, `--board`, `--leaves` and `--tactics`.
  void add_to(CLI::App& command);
  /// For a subcommand that has no use for the bots' tables.
  void add_without_leaves_to(CLI::App& command);
  /// With `--leaves`, but not from the environment, which may name the file yet to be written.
  void add_for_training_to(CLI::App& command);
  /// Only `--tiles` and `--board`, for a subcommand that judges no words.
  void add_tiles_and_boards_to(CLI::App& command);

  /// Reads the files, and reports skipped words. Throws a Refusal.
  scrabble::Library load(const std::function<void(const std::string&)>& report = complain) const;
  scrabble::Library load_without_words() const;

  /// Whether `--words` gave the only word list.
  bool has_only_own_words() const { return !words_.empty() && lexicons_.empty(); }

 private:
  std::string words_;
  std::vector<std::string> lexicons_;
  std::vector<std::string> tile_sets_;
  std::vector<std::string> boards_;
  std::vector<std::string> leaves_;
  std::vector<std::string> tactics_;
};

/// An option that may be repeated, in place of a variable that lists its values with commas.
/// CLI11's own delimiter would also split a file name on the command line.
CLI::Option* add_file_list(CLI::App& command, const char* name, const char* variable,
                           std::vector<std::string>& values, std::string_view about);

/// `--tile-set` and `--layout`, for a command that reads a record.
void add_equipment_choice(CLI::App& command, scrabble::Settings& settings);

}  // namespace gridhall::cli
