// A CGP line, then a line of "AT WORD" for each play to try on it.

#include <cstdlib>

#include "engine/refusal.hpp"
#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/cgp.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/scrabble/word_list.hpp"
#include "engine/text.hpp"

namespace {

using namespace gridhall;
using namespace gridhall::scrabble;

Library small_library() {
  Library library;
  for (const char* name : {"english", "spanish", "catalan", "polish"}) {
    const Alphabet& alphabet = library.tile_set(name)->alphabet();
    library.add_lexicon(name, {alphabet, read_word_list("at\nta\neat\ntea", alphabet).words}, name);
  }
  return library;
}

void try_play(Game& game, std::string_view at, std::string_view word) {
  const GameState& state = game.state();
  const Play play = read_play(at, word, state.board, game.rules(),
                              state.players[state.to_move].rack, LowerCase::blanks_if_held);
  const std::string written = write_word(play, game.rules().alphabet());
  if (read_play(write_at(play), written, state.board, game.rules()) != play) std::abort();
  game.play(play);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Library library = small_library();
  const auto lines = parts({reinterpret_cast<const char*>(data), size}, '\n');
  try {
    const Cgp cgp = read_cgp(lines.front(), library);
    Game game(cgp.rules, cgp.position, Seed());
    for (const std::string_view line : std::span(lines).subspan(1)) {
      const auto words = split(line);
      if (words.size() == 2) try_play(game, words[0], words[1]);
      if (words.size() == 1) game.make(classic_bot(game.view()));
    }
    try {
      if (read_cgp(write_cgp(cgp.position, cgp.rules), library).position != cgp.position)
        std::abort();
    } catch (const Refusal&) {
      std::abort();
    }
  } catch (const Refusal& refusal) {
    if (!is_printable(refusal.what())) std::abort();
  }
  return 0;
}
