// A byte that picks the format and the tile set, then a word list, a KWG or a stored lexicon.

#include <cstdlib>

#include "engine/refusal.hpp"
#include "engine/scrabble/kwg.hpp"
#include "engine/scrabble/library.hpp"
#include "engine/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridhall;
  using namespace gridhall::scrabble;
  static const Library library;
  if (size == 0) return 0;
  const Alphabet& alphabet =
      library.tile_sets()[data[0] / 3 % library.tile_sets().size()]->alphabet();
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  try {
    if (data[0] % 3 == 2) {
      const Lexicon stored = Lexicon::unpack(bytes);
      if (Lexicon::unpack(stored.packed()).id() != stored.id()) std::abort();
      return 0;
    }
    const WordList list = (data[0] % 3 == 0 ? read_word_list : read_kwg)(bytes, alphabet);
    const Lexicon lexicon(alphabet, list.words);
    for (const Word& word : list.words) {
      if (!lexicon.contains(word)) std::abort();
    }
    if (alphabet.read_word(alphabet.spell_word(list.words[0])) != list.words[0]) std::abort();
    if (!is_printable(list.report())) std::abort();
  } catch (const Refusal& refusal) {
    if (!is_printable(refusal.what())) std::abort();
  }
  return 0;
}
