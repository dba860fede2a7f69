#include <gmock/gmock.h>

#include "tests/engine/scrabble/fixtures.hpp"
#include "tests/refusals.hpp"

namespace gridhall::scrabble {
namespace {

using testing::HasSubstr;

std::string respelled_word(std::string_view tiles, std::string_view text) {
  const std::optional<Word> word = alphabet_of(tiles).read_word(text);
  return word ? alphabet_of(tiles).spell_word(*word) : "unreadable";
}

std::string respelled_rack(std::string_view tiles, std::string_view text) {
  return alphabet_of(tiles).spell_tiles(read_rack(text, alphabet_of(tiles)));
}

TEST(Alphabet, WordsJoinLettersIntoTilesInAnyCase) {
  for (const char* text : {"CHICO", "chico", "Chico", "[CH]ICO", "[ch]ico"}) {
    EXPECT_EQ(respelled_word("spanish", text), "[CH]ICO") << text;
  }
  EXPECT_EQ(respelled_word("catalan", "col·legi"), "CO[L·L]EGI");
  EXPECT_EQ(respelled_word("spanish", "kilo"), "unreadable");
}

TEST(Alphabet, SeparateTilesThatLookLikeOneStayApart) {
  EXPECT_EQ(respelled_word("spanish", "[C]HICO"), "[C]HICO");
  EXPECT_EQ(respelled_word("spanish", "[L][L][LL]"), "[L]L[LL]");
}

TEST(Alphabet, RacksJoinOnlyWhatCannotBeSeparate) {
  EXPECT_EQ(respelled_rack("spanish", "?ch[ch]ll"), "C[CH]HLL?");
  EXPECT_EQ(respelled_rack("catalan", "NYQUL·LN"), "[L·L]N[NY][QU]");
}

TEST(Alphabet, DecomposedAccentsReadAsComposedOnes) {
  EXPECT_EQ(respelled_word("polish", "z\u0307o\u0301łc\u0301"), "ŻÓŁĆ");
  EXPECT_EQ(respelled_rack("german", "U\u0308A\u0308A"), "AÄÜ");
}

TEST(Alphabet, AnUnknownTileIsNamedAsText) {
  EXPECT_THAT(verdict_on([] { respelled_rack("english", "ABÉ"); }), HasSubstr("\"É\" is not"));
  EXPECT_THAT(verdict_on([] { respelled_rack("english", "[CH]"); }), HasSubstr("\"[CH]\" is not"));
  EXPECT_THAT(verdict_on([] { respelled_rack("english", "\x1b[2J"); }), HasSubstr("\uFFFD"));
  EXPECT_THAT(verdict_on([] { respelled_rack("english", "ABCDEFGH"); }), HasSubstr("at most 7"));
}

TEST(Alphabet, AScriptWithoutCasesStillHasBlanks) {
  const Alphabet kana({Letter::from("あ"), Letter::from("い")});
  std::string_view text = "あ'い";
  EXPECT_EQ(kana.take(text, Joining::always), as_blank(1));
  EXPECT_EQ(kana.take(text, Joining::always), 2);
  EXPECT_EQ(kana.spell(as_blank(1)), "[あ']");
}

}  // namespace
}  // namespace gridhall::scrabble
