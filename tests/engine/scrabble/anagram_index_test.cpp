#include "engine/scrabble/search/anagram_index.hpp"

#include <gmock/gmock.h>

#include <set>

#include "tests/engine/scrabble/fixtures.hpp"

namespace gridhall::scrabble {
namespace {

TEST(AnagramIndex, FindsEveryWordOnceAndWithABlankForAnyLetter) {
  const Lexicon lexicon = made_up_lexicon(*test_library().tile_set("english"), 5000);
  for (int index = 0; index < lexicon.size(); ++index) {
    const Word word = lexicon.word(index);
    const AnagramTable& table = lexicon.anagram_index().of_length(word.size());
    const AnagramKey key = anagram_key(word);
    int found = 0;
    table.each_word(
        key, [&](const Tile* letters) { found += std::equal(word.begin(), word.end(), letters); });
    ASSERT_EQ(found, 1) << lexicon.alphabet().spell_word(word);
    for (const Tile letter : word) {
      const AnagramKey rest = key - tile_keys[letter];
      ASSERT_TRUE(table.filter(1).may_hold(rest));
      ASSERT_NE(table.blank_letters(rest, 1, 1, max_letters) & only(letter), 0);
    }
  }
}

TEST(AnagramIndex, FindsNothingAtTheEndsOfTheKeys) {
  const AnagramIndex& index = test_library().lexicon("small").lexicon->anagram_index();
  for (int length = 0; length <= max_board_size; ++length) {
    for (const AnagramKey key : {AnagramKey{0}, ~AnagramKey{0}}) {
      index.of_length(length).each_word(key,
                                        [&](const Tile* /*word*/) { ADD_FAILURE() << length; });
    }
  }
}

// Otherwise a search could find one word under two namings of its blanks, and list a play twice.
TEST(AnagramIndex, NoTwoPairsOfLettersHaveKeysThatATableConfuses) {
  std::set<AnagramKey> seen;
  for (Tile one = blank; one <= max_letters; ++one) {
    for (Tile other = one; other <= max_letters; ++other) {
      ASSERT_TRUE(seen.insert((tile_keys[one] + tile_keys[other]) / 2).second);
    }
  }
}

}  // namespace
}  // namespace gridhall::scrabble
