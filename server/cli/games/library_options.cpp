#include "server/cli/games/library_options.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "engine/scrabble/library_files.hpp"
#include "engine/text.hpp"
#include "engine/words/default_words.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {
namespace {

std::vector<scrabble::NamedFile> named_files(const std::vector<std::string>& arguments) {
  std::vector<scrabble::NamedFile> files(arguments.size());
  std::ranges::transform(arguments, files.begin(), scrabble::read_named_file);
  return files;
}

}  // namespace

CLI::Option* add_file_list(CLI::App& command, const char* name, const char* variable,
                           std::vector<std::string>& values, std::string_view about) {
  if (const char* list = std::getenv(variable)) {
    for (const std::string_view value : split(list, ",")) values.emplace_back(trim(value));
  }
  return command.add_option(name, values, fmt::format("{} (Env:{})", about, variable))
      ->type_name("NAME=FILE")
      ->allow_extra_args(false);
}

void add_equipment_choice(CLI::App& command, scrabble::Settings& settings) {
  command
      .add_option("--tile-set", settings.tiles,
                  "The game's tile set, such as polish, if the record does not say")
      ->type_name("NAME");
  command
      .add_option("--layout", settings.board,
                  "The game's board, such as super, if the record does not say")
      ->type_name("NAME");
}

void LibraryOptions::add_to(CLI::App& command) {
  add_without_leaves_to(command);
  add_file_list(command, "--leaves", "GRIDHALL_LEAVES", leaves_,
                "A table from gridhall train, a .klv2 file or worths, for the word list NAME; FILE "
                "alone for the default");
  add_file_list(command, "--tactics", "GRIDHALL_TACTICS", tactics_,
                "The same for a model from gridhall train --bot tactician");
}

void LibraryOptions::add_without_leaves_to(CLI::App& command) {
  command.add_option("--words", words_, "A word list or KWG in place of the built-in one")
      ->type_name("FILE")
      ->envname("GRIDHALL_WORDS");
  add_file_list(command, "--lexicon", "GRIDHALL_LEXICON", lexicons_,
                "A further word list; NAME:TILES=FILE if its tiles are not English");
  add_tiles_and_boards_to(command);
}

void LibraryOptions::add_for_training_to(CLI::App& command) {
  add_without_leaves_to(command);
  command.add_option("--leaves", leaves_, "The leave values that tactician will play with")
      ->type_name("NAME=FILE")
      ->allow_extra_args(false);
}

void LibraryOptions::add_tiles_and_boards_to(CLI::App& command) {
  add_file_list(command, "--tiles", "GRIDHALL_TILES", tile_sets_, "A further tile set, as CSV");
  add_file_list(command, "--board", "GRIDHALL_BOARD", boards_, "A further board layout");
}

scrabble::Library LibraryOptions::load(
    const std::function<void(const std::string&)>& report) const {
  scrabble::LibraryFiles files{.tile_sets = named_files(tile_sets_),
                               .layouts = named_files(boards_)};
  files.lexicons.push_back(
      {.name = scrabble::Library::default_lexicon, .path = words_, .text = default_words()});
  for (const std::string& argument : lexicons_) {
    files.lexicons.push_back(scrabble::read_lexicon_file(argument));
  }
  for (const std::string& argument : leaves_) {
    files.leaves.push_back(scrabble::read_leaves_argument(argument));
  }
  for (const std::string& argument : tactics_) {
    files.tactics.push_back(scrabble::read_leaves_argument(argument));
  }
  return load_library(files, report);
}

scrabble::Library LibraryOptions::load_without_words() const {
  return scrabble::load_library(
      {.tile_sets = named_files(tile_sets_), .layouts = named_files(boards_)}, complain);
}

}  // namespace gridhall::cli
