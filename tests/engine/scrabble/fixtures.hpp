#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/random.hpp"
#include "engine/scrabble/cgp.hpp"
#include "engine/scrabble/game_state.hpp"
#include "engine/scrabble/library.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {

inline Lexicon lexicon_of(std::string_view text, const Alphabet& alphabet) {
  std::vector<Word> words;
  for (const std::string_view word : split(text)) words.push_back(alphabet.read_word(word).value());
  return {alphabet, words};
}

/// Made-up words in the tiles' own proportions, most of them short, so that games go far.
inline Lexicon made_up_lexicon(const TileSet& tiles, int size) {
  std::vector<Tile> pool = remaining_tiles({}, tiles);
  std::erase(pool, blank);
  Random random(Seed::from_number(size));
  std::vector<Word> words(size);
  for (Word& word : words) {
    const std::uint32_t length = 2 + random.below(1 + random.below(8));
    for (std::uint32_t i = 0; i < length; ++i) {
      word.push_back(pool[random.below(static_cast<std::uint32_t>(pool.size()))]);
    }
  }
  return {tiles.alphabet(), words};
}

/// Made-up words for a built-in tile set, on a built-in board or the lopsided `corner`.
inline Rules made_up_rules(const std::string& tiles, const std::string& board) {
  Library library;
  library.add_layout("corner",
                     read_layout("0, 0\n~.'..=\n.^..\".\n-.....\n...'..\n.=...-\n\"..^.."));
  library.add_lexicon("made_up", made_up_lexicon(*library.tile_set(tiles), 400), tiles);
  return library.rules({.tiles = tiles, .board = board});
}

/// The lexicons `small` (English, the default), `made_up` (English), `es` and `ca`.
inline const Library& test_library() {
  static const Library library = [] {
    Library made;
    const auto add = [&](const char* name, const char* tiles, std::string_view words) {
      made.add_lexicon(name, lexicon_of(words, made.tile_set(tiles)->alphabet()), tiles);
    };
    add("small", "english",
        "AT ATE EAT EH ETA FA FOR FORE FORGED FORT HE OE OX QUIT RETAINS RETINAS SNATH STAINER TEA "
        "TO ZA ZOO ZOOS");
    made.add_lexicon("made_up", made_up_lexicon(*made.tile_set("english"), 800));
    add("es", "spanish", "CHICO CARRO AÑO LLAMA OCHO");
    add("ca", "catalan", "COL·LEGI ANY QUE CAÇA");
    return made;
  }();
  return library;
}

inline const Alphabet& alphabet_of(std::string_view tiles) {
  return test_library().tile_set(tiles)->alphabet();
}

/// A CGP line for the standard board with only row 8 in use.
inline std::string with_row_8(std::string_view row, std::string_view rest) {
  return "15/15/15/15/15/15/15/" + std::string(row) + "/15/15/15/15/15/15/15 " + std::string(rest);
}

/// A library with 18 tiles, so that a short game empties the bag.
inline Library short_bag_library() {
  Library library = test_library();
  const TileSet& english = *library.tile_set("english");
  std::vector<Supply> supplies(english.alphabet().size() + 1);
  for (const Tile tile : english.alphabet().read_tiles("FORETQZAAIINNSSUUV")) {
    supplies[tile] = {supplies[tile].count + 1, english.value(tile)};
  }
  library.add_tile_set("few", {english.alphabet(), supplies});
  return library;
}

/// For that library. Seat 0 can go out with FORE, and seat 1 holds QZ.
inline constexpr const char* last_tile_position =
    "15/15/15/15/15/15/15/6FOR6/6A8/6A8/6I8/6I8/6N8/6N8/2SSUUVT7 E/QZ 100/100 0 ld few;";

}  // namespace gridhall::scrabble
