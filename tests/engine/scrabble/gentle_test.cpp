#include "engine/scrabble/gentle.hpp"

#include <gmock/gmock.h>

#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

std::string gentle_choice(std::string_view bot, const Table& table, int seed = 1) {
  Meter meter;
  Random random(Seed::from_number(seed));
  return choice_of(
      [&](const View& view) {
        return find_bot(bot).choose(view, random, {meter, 0});
      },
      table);
}

TEST(GentleBots, PlayOnlyCommonWords) {
  const Table table(with_row_8("15", "ZASNTHV/ 0/0 0"));
  EXPECT_THAT(choice_of(greedy_bot, table),
              testing::AnyOf(testing::EndsWith("ZA"), testing::EndsWith("SNATH")));
  for (const char* bot : {"easy", "medium"})
    EXPECT_THAT(gentle_choice(bot, table), testing::EndsWith(" AT"));
}

TEST(GentleBots, FormNoRareWordAcrossEither) {
  Library library;
  library.add_lexicon("few", lexicon_of("SO SH HE OE", alphabet_of("english")));
  // HE fits only where it also forms OE or SH.
  const Table table(with_row_8("6SO7", "HEVVWWC/ 0/4 0"), library);
  EXPECT_THAT(choice_of(greedy_bot, table), testing::EndsWith(" HE"));
  EXPECT_THAT(gentle_choice("medium", table), testing::StartsWith("exchange"));
}

TEST(GentleBots, EasyPassesUpABingo) {
  const Table table(with_row_8("15", "RETAINS/ 0/0 0"));
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_THAT(gentle_choice("easy", table, seed), testing::Not(testing::HasSubstr("RETAINS")));
  }
}

TEST(GentleBots, KeepToShortWordsInOtherLanguages) {
  const Table table(with_row_8("15", "CO[L·L]EGIX/ 0/0 0 lex ca;"));
  EXPECT_THAT(gentle_choice("easy", table), testing::StartsWith("exchange"));
  EXPECT_THAT(gentle_choice("medium", table), testing::HasSubstr("EGI"));
}

}  // namespace
}  // namespace gridhall::scrabble
