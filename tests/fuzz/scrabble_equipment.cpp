// A file that is tried as a tile set, a board layout, a leave table and tactics.

#include <cstdlib>

#include "engine/refusal.hpp"
#include "engine/scrabble/built_in.hpp"
#include "engine/scrabble/layout.hpp"
#include "engine/scrabble/leaves/leaves_file.hpp"
#include "engine/scrabble/tactician/tactics.hpp"
#include "engine/scrabble/tile_set_file.hpp"
#include "engine/text.hpp"

namespace {

using namespace gridhall;
using namespace gridhall::scrabble;

/// Whatever letters load must survive being written and read, since saved games rely on it.
void try_tile_set(std::string_view text) {
  const TileSet tiles = read_tile_set(text);
  const Alphabet& alphabet = tiles.alphabet();
  for (Tile first = 1; first <= alphabet.last_letter(); ++first) {
    for (Tile second = 1; second <= alphabet.last_letter(); ++second) {
      const std::vector<Tile> pair{first, second};
      if (alphabet.read_word(alphabet.spell_word(pair)) != Word(pair)) std::abort();
      if (alphabet.read_tiles(alphabet.spell_tiles(pair)) != pair) std::abort();
    }
  }
}

void try_layout(std::string_view text) {
  const Layout layout = read_layout(text);
  if (Layout(layout.rows(), layout.start()) != layout) std::abort();
}

void try_leaves(std::string_view text) {
  static const Alphabet alphabet = built_in_tile_sets().back().second.alphabet();
  const Leaves leaves = read_leaves(text, alphabet);
  if (leaves.largest_group() > Leaves::max_group) return;
  if (read_leaves(write_leaves(leaves, alphabet), alphabet) != leaves) std::abort();
}

void try_tactics(std::string_view text) {
  const Tactics tactics = read_tactics(text);
  if (read_tactics(write_tactics(tactics)) != tactics) std::abort();
}

void try_klv(std::string_view bytes) {
  static const Alphabet alphabet({Letter::from("A"), Letter::from("B"), Letter::from("C")});
  read_klv(bytes, alphabet);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto attempt : {try_tile_set, try_layout, try_leaves, try_klv, try_tactics}) {
    try {
      attempt({reinterpret_cast<const char*>(data), size});
    } catch (const Refusal& refusal) {
      if (!is_printable(refusal.what())) std::abort();
    }
  }
  return 0;
}
