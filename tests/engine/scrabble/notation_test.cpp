#include "engine/scrabble/notation.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/scrabble/placement.hpp"
#include "tests/engine/scrabble/fixtures.hpp"
#include "tests/refusals.hpp"

namespace gridhall::scrabble {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// "AT WORD SCORE WORDS...", or the refusal.
std::string reading_of(const std::string& cgp, std::string_view at, std::string_view word,
                       LowerCase lower_case = LowerCase::blanks_if_held) {
  const Cgp read = read_cgp(cgp, test_library());
  const Board& board = read.position.board;
  const Alphabet& alphabet = read.rules.alphabet();
  std::string text;
  const std::string verdict = verdict_on([&] {
    const Play play =
        read_play(at, word, board, read.rules, read.position.players[0].rack, lower_case);
    text = fmt::format("{} {} {}", write_at(play), write_word(play, alphabet), play.score);
    for (const Word& formed : words_formed(play, board)) text += ' ' + alphabet.spell_word(formed);
  });
  return text.empty() ? verdict : text;
}

std::string after_for(std::string_view at, std::string_view word,
                      LowerCase lower_case = LowerCase::blanks_if_held) {
  return reading_of(with_row_8("6FOR6", "ADEGLS?/ 0/12 0"), at, word, lower_case);
}

TEST(Notation, ATileOnTheBoardIsADotItsLetterOrInParentheses) {
  for (const char* word : {"FORE", "...E", "(FOR)E", "(F)o.E"}) {
    EXPECT_EQ(after_for("8g", word), "8G ...E 7 FORE") << word;
  }
}

TEST(Notation, APlayGrowsOverTheTilesThatTouchItsEnds) {
  EXPECT_EQ(after_for("J8", "E"), "8G ...E 7 FORE");
  EXPECT_EQ(after_for("8J", "E"), "8G ...E 7 FORE");
  EXPECT_EQ(after_for("8F", "A"), "8F A... 7 AFOR");
  EXPECT_EQ(after_for("G9", "A"), "G8 .A 6 FA");
}

TEST(Notation, LowerCaseIsABlankWhereItCanBe) {
  EXPECT_EQ(after_for("8G", "...e"), "8G ...e 6 FORE");
  EXPECT_EQ(after_for("8G", "FORt"), "8G ...t 6 FORT");
  EXPECT_EQ(after_for("8G", "forged"), "8G ...GED 13 FORGED");
  EXPECT_EQ(after_for("8G", "fore", LowerCase::letters), "8G ...E 7 FORE");
  EXPECT_EQ(after_for("8G", "fort", LowerCase::letters), "8G ...t 6 FORT");
}

TEST(Notation, AnImpliedBlankKeepsOffThePremium) {
  const std::string cgp = with_row_8("15", "APSZ?/ 0/0 0");
  EXPECT_EQ(reading_of(cgp, "8D", "zazps"), "8D ZAzPS 50 ZAZPS");
  EXPECT_EQ(reading_of(cgp, "8H", "spzaz"), "8H SPzAZ 50 SPZAZ");
}

TEST(Notation, ReadsTilesOfSeveralLetters) {
  const std::string cgp = with_row_8("15", "[CH]ICO?/ 0/0 0 lex es;");
  EXPECT_EQ(reading_of(cgp, "8H", "chico"), "8H [CH]ICO 20 [CH]ICO");
  EXPECT_EQ(reading_of(cgp, "H8", "O[ch]O"), "H8 O[ch]O 4 O[CH]O");
}

TEST(Scoring, CountsCrossWordsAndOnlyNewPremiums) {
  EXPECT_EQ(after_for("9G", "AXE"), "9G AXE 30 AXE FA OX RE");
  EXPECT_EQ(after_for("H7", "ZOO"), "H7 Z.O 12 ZOO");
}

TEST(Scoring, MultipliesWordPremiumsAndAddsTheBingo) {
  EXPECT_EQ(reading_of(with_row_8("15", "/ 0/0 0"), "8H", "RETAINS"), "8H RETAINS 66 RETAINS");
  EXPECT_EQ(reading_of(with_row_8("15", "/ 0/0 0 bb 35;"), "8H", "RETAINS"),
            "8H RETAINS 51 RETAINS");
  EXPECT_EQ(reading_of(with_row_8("4FORT7", "/ 0/0 0"), "E5", "TRIFLED"), "E5 TRI.LED 44 TRIFLED");
}

TEST(Placement, NamesWhatIsWrong) {
  EXPECT_EQ(after_for("1A", "SALE"), "bad_placement: the word must touch a tile on the board");
  EXPECT_EQ(after_for("J12", "GLADES"), "bad_placement: the word runs off the board");
  EXPECT_EQ(after_for("8G", "SALE"), "bad_placement: G8 holds F, not S");
  EXPECT_EQ(after_for("9G", ".A"), "bad_placement: there is no tile on G9 to play through");
  EXPECT_EQ(after_for("9G", "(F)A"), "bad_placement: there is no tile on G9 to play through");
  EXPECT_EQ(after_for("8G", "FOR"), "bad_placement: the play adds no tile to the board");
  EXPECT_EQ(after_for("16a", "AT"), "bad_placement: 16A is off the board");
  EXPECT_THAT(after_for("9A", "ABCDEFGH"), StartsWith("not_in_rack"));
  const std::string empty = with_row_8("15", "/ 0/0 0");
  EXPECT_EQ(reading_of(empty, "8A", "AT"), "bad_placement: the first word must cover H8");
  EXPECT_EQ(reading_of(empty, "8H", "A"), "bad_placement: a word has at least two tiles");
}

TEST(Notation, NamesWhatItCannotRead) {
  for (const char* at : {"", "8", "HH", "88", "H8H", "H-1"}) {
    EXPECT_THAT(after_for(at, "AT"), HasSubstr("is not a square")) << at;
  }
  EXPECT_THAT(after_for("8G", "FOR?"), HasSubstr("write a blank as the letter"));
  EXPECT_THAT(after_for("8G", "(FORE"), HasSubstr("closing parenthesis"));
  EXPECT_THAT(after_for("8G", "FORÉ"), HasSubstr("\"É\" is not a letter"));
}

}  // namespace
}  // namespace gridhall::scrabble
