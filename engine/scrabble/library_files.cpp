#include "engine/scrabble/library_files.hpp"

#include <cerrno>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/known_lexicons.hpp"
#include "engine/scrabble/kwg.hpp"
#include "engine/scrabble/leaves/leaves_file.hpp"
#include "engine/scrabble/tactician/tactics.hpp"
#include "engine/scrabble/tile_set_file.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t max_lexicon_mebibytes = 256;
constexpr std::size_t max_leaves_mebibytes = 64;
constexpr std::size_t max_table_mebibytes = 1;

using Report = std::function<void(const std::string&)>;

std::string extension_of(const std::filesystem::path& path) {
  return ascii_lower(path.extension().string());
}

/// Files that people have at hand, and whose bytes would make no sense in an error.
void check_not_foreign(const std::filesystem::path& path) {
  constexpr std::pair<std::string_view, std::string_view> formats[] = {
      {".dawg", "a DAWG, as Quackle keeps its words; give the words as text or as a .kwg file"},
      {".gaddag", "a GADDAG, as Quackle keeps its words; give the words as text or as a .kwg file"},
      {".kad", "a KAD file, which holds alphagrams for WordSmog; give the lexicon's .kwg file"},
      {".kbwg", "a KBWG, the large form of a KWG; give the words as text"},
      {".wmp", "a word map of MAGPIE's; give the lexicon's .kwg file"},
      {".gz", "compressed with gzip; unpack it first"},
      {".zip", "a ZIP archive; unpack it first"},
      {".xlsx", "an Excel workbook; save it as CSV UTF-8"},
      {"superleaves", "Quackle's superleaves; give its worths, or a .klv2 file"}};
  for (const auto& [ending, what] : formats) {
    if (extension_of(path) == ending || path.filename() == ending) reject("it is {}", what);
  }
}

template <typename Read>
auto read_file_as(std::string_view kind, const std::filesystem::path& path,
                  std::size_t max_mebibytes, Read read) {
  try {
    check_not_foreign(path);
    return read(contents_of(path, max_mebibytes));
  } catch (const Refusal& refusal) {
    reject("cannot use the {} {}: {}", kind, printable(path.string()), refusal.what());
  }
}

bool is_kwg(const LexiconFile& file) { return extension_of(file.path) == ".kwg"; }

/// A KWG holds only letter numbers, so any alphabet that is long enough would seem to fit it.
std::string tiles_of(const LexiconFile& file, const Library& library, const Report& note) {
  if (!file.tiles.empty()) return file.tiles;
  std::optional<std::string> known = tiles_of_known_lexicon(file.path.stem().string());
  if (!known) known = tiles_of_known_lexicon(file.name);
  if (known && is_kwg(file) && library.has_tile_set(*known)) return *known;
  if (known ? *known != "english" : is_kwg(file)) {
    note(fmt::format("read with the english tiles{}; --lexicon NAME:TILES=FILE names the tile set",
                     known ? ", though its name suggests " + *known
                           : ", as a KWG does not say which letters it has"));
  }
  return "english";
}

void load_lexicon(const LexiconFile& file, Library& library, const Report& report) {
  const Report note = [&](const std::string& text) {
    if (report) report(fmt::format("{}: {}", printable(file.path.string()), text));
  };
  const std::string tiles = tiles_of(file, library, note);
  const Alphabet& alphabet = library.tile_set(tiles)->alphabet();
  const auto read = [&](std::string bytes) {
    WordList list =
        (is_kwg(file) ? read_kwg : read_word_list)(file.path.empty() ? file.text : bytes, alphabet);
    // Building the word graph needs the room.
    std::string().swap(bytes);
    const std::string left_out = list.report();
    Lexicon lexicon(alphabet, std::move(list.words));
    if (!left_out.empty()) note(fmt::format("read {} words, {}", lexicon.size(), left_out));
    return lexicon;
  };
  library.add_lexicon(file.name,
                      file.path.empty()
                          ? read("")
                          : read_file_as("word list", file.path, max_lexicon_mebibytes, read),
                      tiles);
}

void load_leaves(const NamedFile& file, Library& library) {
  const Library::LexiconEntry& entry = library.lexicon(file.name);
  const Alphabet& alphabet = entry.lexicon->alphabet();
  const auto read = [&](std::string_view bytes) {
    if (!extension_of(file.path).starts_with(".klv")) return read_leaves(bytes, alphabet);
    // Like a KWG, it holds only letter numbers.
    const std::optional<std::string> known = tiles_of_known_lexicon(file.path.stem().string());
    if (known && library.has_tile_set(*known) && library.tile_set(*known)->alphabet() != alphabet) {
      reject("by its name it is for the {} tiles, but the lexicon has {}", *known, entry.tiles);
    }
    return read_klv(bytes, alphabet);
  };
  library.add_leaves(file.name, read_file_as("leave table", file.path, max_leaves_mebibytes, read));
}

}  // namespace

NamedFile read_named_file(std::string_view argument) {
  const std::size_t equals = argument.find('=');
  if (equals == 0 || equals == std::string_view::npos || equals + 1 == argument.size()) {
    reject("\"{}\" must be written as NAME=FILE", excerpt(argument));
  }
  return {std::string(argument.substr(0, equals)), argument.substr(equals + 1)};
}

LexiconFile read_lexicon_file(std::string_view argument) {
  const auto [name, path] = read_named_file(argument);
  const std::size_t colon = name.find(':');
  if (colon == std::string::npos) return {name, path};
  return {name.substr(0, colon), path, name.substr(colon + 1)};
}

NamedFile read_leaves_argument(std::string_view argument) {
  if (argument.find('=') != std::string_view::npos) return read_named_file(argument);
  return {Library::default_lexicon, argument};
}

Library load_library(const LibraryFiles& files,
                     const std::function<void(const std::string&)>& report) {
  Library library;
  for (const auto& [name, path] : files.tile_sets) {
    library.add_tile_set(name, read_file_as("tile set", path, max_table_mebibytes, read_tile_set));
  }
  for (const auto& [name, path] : files.layouts) {
    library.add_layout(name, read_file_as("board", path, max_table_mebibytes, read_layout));
  }
  for (const LexiconFile& file : files.lexicons) load_lexicon(file, library, report);
  for (const NamedFile& file : files.leaves) load_leaves(file, library);
  for (const auto& [name, path] : files.tactics) {
    library.add_tactics(name, read_file_as("tactics", path, max_table_mebibytes, read_tactics));
  }
  return library;
}

}  // namespace gridhall::scrabble
