#include "engine/scrabble/library_files.hpp"

#include <cerrno>
#include <fstream>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/kwg.hpp"
#include "engine/scrabble/leaves/leaves_file.hpp"
#include "engine/scrabble/tile_set_file.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t max_lexicon_mebibytes = 256;
constexpr std::size_t max_leaves_mebibytes = 64;
constexpr std::size_t max_table_mebibytes = 1;

template <typename Read>
auto read_file_as(std::string_view kind, const std::filesystem::path& path,
                  std::size_t max_mebibytes, Read read) {
  try {
    return read(contents_of(path, max_mebibytes));
  } catch (const Refusal& refusal) {
    reject("cannot use the {} {}: {}", kind, printable(path.string()), refusal.what());
  }
}

}  // namespace

std::string contents_of(const std::filesystem::path& path, std::size_t max_mebibytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  // In blocks, since a pipe has no size to ask for.
  std::array<char, 1 << 16> block{};
  while (file) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), file.gcount());
    if (bytes.size() > max_mebibytes << 20) reject("it is larger than {} MiB", max_mebibytes);
  }
  if (!file.eof()) reject("{}", std::generic_category().message(errno));
  return bytes;
}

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
  for (const auto& [name, path, tiles, text] : files.lexicons) {
    const Alphabet& alphabet = library.tile_set(tiles)->alphabet();
    const auto read = ascii_lower(path.extension().string()) == ".kwg" ? read_kwg : read_word_list;
    WordList list =
        path.empty() ? read(text, alphabet)
                     : read_file_as("word list", path, max_lexicon_mebibytes,
                                    [&](std::string_view bytes) { return read(bytes, alphabet); });
    const std::string skipped = list.report();
    Lexicon lexicon(alphabet, std::move(list.words));
    if (!skipped.empty()) {
      report(
          fmt::format("{}: read {} words, {}", printable(path.string()), lexicon.size(), skipped));
    }
    library.add_lexicon(name, std::move(lexicon), tiles);
  }
  for (const auto& [name, path] : files.leaves) {
    const Alphabet& alphabet = library.lexicon(name).lexicon->alphabet();
    const auto read = [&](std::string_view text) { return read_leaves(text, alphabet); };
    library.add_leaves(name, read_file_as("leave table", path, max_leaves_mebibytes, read));
  }
  return library;
}

}  // namespace gridhall::scrabble
