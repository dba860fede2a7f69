#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/files.hpp"
#include "engine/scrabble/library.hpp"

namespace gridhall::scrabble {

struct NamedFile {
  std::string name;
  std::filesystem::path path;
};

/// A word list, or a KWG if the file's name ends in `.kwg`.
struct LexiconFile {
  std::string name;
  std::filesystem::path path;
  /// If empty: English, or for a KWG the tiles that its well-known name stands for.
  std::string tiles;
  /// A word list to read instead, if there is no path.
  std::string_view text;
};

using gridhall::contents_of;

/// Reads `NAME=FILE`.
NamedFile read_named_file(std::string_view argument);
/// Reads `NAME=FILE` or `NAME:TILES=FILE`.
LexiconFile read_lexicon_file(std::string_view argument);
/// Reads `LEXICON=FILE`, or `FILE` for the default lexicon.
NamedFile read_leaves_argument(std::string_view argument);

struct LibraryFiles {
  /// The first is the default.
  std::vector<LexiconFile> lexicons;
  std::vector<NamedFile> tile_sets;
  std::vector<NamedFile> layouts;
  /// Each under the name of its lexicon.
  std::vector<NamedFile> leaves;
  std::vector<NamedFile> tactics;
};

/// The built-in library with these files added. A refusal names the file and the cause.
/// `report` gets a line for each lexicon in which something was left out or had to be assumed.
Library load_library(const LibraryFiles& files,
                     const std::function<void(const std::string&)>& report);

}  // namespace gridhall::scrabble
