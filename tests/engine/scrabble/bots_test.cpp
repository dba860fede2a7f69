#include "engine/scrabble/bots.hpp"

#include <gmock/gmock.h>

#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

TEST(ScrabbleBots, OpenWithTheHighestScoreAndBreakTiesByPlace) {
  for (const auto bot : {classic_bot, greedy_bot}) {
    EXPECT_EQ(choice_of(bot, Table(with_row_8("15", "AEINRST/ 0/0 0"))), "8B RETAINS");
  }
}

TEST(ScrabbleBots, ClassicBuildsOnTheMostValuableTileThatItCan) {
  const Table table(with_row_8("6FOR6", "AUUVVWX/ 0/12 0"));
  EXPECT_EQ(choice_of(greedy_bot, table), "H8 .X");
  EXPECT_EQ(choice_of(classic_bot, table), "G8 .A");
  EXPECT_EQ(choice_of(classic_bot, Table(with_row_8("6FOR6", "UUVVWWX/ 0/12 0"))), "H8 .X");
}

TEST(ScrabbleBots, ClassicPlaysThroughOnlyOneTile) {
  const Table table(with_row_8("6FOR6", "DEGUVVW/ 0/12 0"));
  EXPECT_EQ(choice_of(greedy_bot, table), "8G ...GED");
  EXPECT_EQ(choice_of(classic_bot, table), "H8 .E");
}

TEST(ScrabbleBots, ClassicCountsEitherWordOfALoneTile) {
  const Table hook("15/15/15/15/15/15/8SH5/6FOR6/15/15/15/15/15/15/15 EUUVVWW/ 0/0 0");
  EXPECT_EQ(choice_of(classic_bot, hook), "J7 .E");
}

TEST(ScrabbleBots, WithNoPlayTheyExchangeWhatTheyCanOrPass) {
  const Library library = short_bag_library();
  for (const auto bot : {classic_bot, greedy_bot}) {
    EXPECT_EQ(choice_of(bot, Table(with_row_8("15", "BCDGVVW/ 0/0 0"))), "exchange BCDGVVW");
    EXPECT_EQ(choice_of(bot, Table(with_row_8("15", "NNSSUUV/ 0/0 0 ld few;"), library)), "pass");
    EXPECT_EQ(choice_of(bot, Table(with_row_8("15", "NNSSUUV/ 0/0 0 ld few; etl 1;"), library)),
              "exchange NNSS");
  }
}

TEST(ScrabbleBots, ALastTileIsPlayedEvenIfItOnlyHooks) {
  const Table table(
      "15/15/15/15/15/15/7U7/6FOR6/6AU7/6A8/6I8/6I8/6N8/6N8/4SSVT7 E/QZ 0/0 0 ld few;",
      short_bag_library());
  for (const auto bot : {classic_bot, greedy_bot}) EXPECT_EQ(choice_of(bot, table), "8G ...E");
}

TEST(ScrabbleBots, ChallengePhoniesOnlyAndTheLastPlayToo) {
  for (const auto bot : {classic_bot, greedy_bot, equity_bot, tactician_bot}) {
    for (const auto& [at, answer] : {std::pair("8F", "challenge"), std::pair("8J", "pass")}) {
      Table table = last_tile_table("cr double;");
      table.play(at, "E");
      EXPECT_EQ(choice_of(bot, table), answer);
    }
  }
}

TEST(ScrabbleBots, AGameRepeatsFromItsSeed) {
  const Rules rules = test_library().rules({.lexicon = "made_up"});
  const std::array bots{find_bot("Greedy"), find_bot("classic")};
  const auto scores = [&](std::uint64_t seed) {
    const std::vector<Standing> standings = play_out(rules, bots, Seed::from_number(seed));
    return std::pair(standings[0].score, standings[1].score);
  };
  EXPECT_EQ(scores(1), scores(1));
  EXPECT_NE(scores(1), scores(2));
  EXPECT_THAT(verdict_on([] { find_bot("maven"); }), testing::EndsWith("no bot \"maven\""));
}

}  // namespace
}  // namespace gridhall::scrabble
