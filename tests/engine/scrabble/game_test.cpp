#include <gmock/gmock.h>

#include "engine/scrabble/bots.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(ScrabbleGame, ASeedDealsTheSameTilesOnAnyMachine) {
  const Table table(with_row_8("15", "/ 0/0 0"));
  EXPECT_EQ(table.rack(0), "EGIIOSW");
  EXPECT_EQ(table.rack(1), "BEIILST");
  EXPECT_EQ(table.game.state().bag.size(), 86);
}

TEST(ScrabbleGame, TilesComeInOneOrderWhoeverDrawsThem) {
  Table one(with_row_8("15", "AEINRST/EFHORTZ 0/0 0"));
  Table other = one;
  Rack drawn = one.play("8H", "AT");
  drawn.add(one.play("H7", "Z."));
  EXPECT_EQ(other.play("8H", "TEA"), drawn);
}

TEST(ScrabbleGame, ARefusedMoveChangesNothing) {
  Table table(with_row_8("6FOR6", "ADEGLS?/ 0/12 0"));
  const GameState before = table.game.state();
  EXPECT_EQ(verdict_on([&] { table.play("8G", "FORTY"); }),
            "not_in_rack: your rack ADEGLS? lacks TY");
  EXPECT_EQ(verdict_on([&] { table.play("J8", "GALE"); }),
            "not_a_word: GALE and FORG are not in the word list");
  EXPECT_EQ(verdict_on([&] { table.exchange("??"); }),
            "not_in_rack: your rack ADEGLS? lacks ? (a blank)");
  EXPECT_THAT(verdict_on([&] { table.challenge(); }), StartsWith("cannot_challenge"));
  EXPECT_EQ(table.game.state(), before);
}

TEST(ScrabbleGame, AnExchangeDrawsFirstAndHidesItsTilesAnywhere) {
  const Cgp cgp = read_cgp(with_row_8("15", "AEIOQUU/AEINRST 0/0 0"), test_library());
  const Rack q = read_rack("Q", cgp.rules.alphabet());
  std::vector<long> places;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Game game(cgp.rules, cgp.position, Seed::from_number(seed));
    EXPECT_NE(game.exchange(q), q);
    const std::vector<Tile>& bag = game.state().bag.tiles();
    places.push_back(std::ranges::find(bag, *q.begin()) - bag.begin());
  }
  EXPECT_LT(std::ranges::min(places), 5);
  EXPECT_THAT(std::ranges::max(places), testing::AllOf(testing::Gt(80), testing::Lt(86)));
}

TEST(ScrabbleGame, AnExchangeNeedsItsMinimumAndEnoughToDraw) {
  const auto exchange = [](const char* opcodes, const char* tiles) {
    Table table(with_row_8("15", std::string("AEFORQZ/ 0/0 0 ld few; ") + opcodes),
                short_bag_library());
    return verdict_on([&] { table.exchange(tiles); });
  };
  EXPECT_EQ(exchange("", "Q"), "cannot_exchange: this exchange needs 7 in the bag, which holds 4");
  EXPECT_EQ(exchange("etl 4;", "QZ"), "accepted");
  EXPECT_THAT(exchange("etl 1;", "AEFOR"), HasSubstr("needs 5 in the bag"));
}

TEST(ScrabbleGame, SixPassesCostEachTheirOwnRack) {
  Table table(with_row_8("7SNATH3", "EIKOSTT/EELRVVW 0/24 0"));
  for (int turn = 0; turn < 6; ++turn) table.game.pass();
  EXPECT_THAT(table.scores(), ElementsAre(-11, 8));
  EXPECT_EQ(table.game.state().ending, (Ending{EndReason::scoreless, {-11, -16}}));
  EXPECT_THAT(verdict_on([&] { table.game.pass(); }), StartsWith("game_over"));
}

TEST(ScrabbleGame, OnlyATileThatStaysResetsTheScorelessCount) {
  Table table(with_row_8("15", "??AEIOU/ 0/0 2 mcnz 3;"));
  table.play("8H", "at");
  EXPECT_THAT(table.scores(), ElementsAre(0, 0));
  table.game.pass();
  table.exchange("A");
  EXPECT_EQ(table.end_reason(), std::nullopt);
  table.game.pass();
  EXPECT_EQ(table.end_reason(), EndReason::scoreless);
}

TEST(ScrabbleGame, OfTwoTheOneWhoGoesOutGainsTwiceTheOthersRack) {
  Table table = last_tile_table();
  table.play("J8", "E");
  EXPECT_EQ(table.game.state().ending, (Ending{EndReason::went_out, {40, 0}}));
  EXPECT_THAT(table.scores(), ElementsAre(147, 100));
}

TEST(ScrabbleGame, OfMoreEachPaysTheOneWhoGoesOut) {
  Table table(with_row_8("6FOR6", "E/AAIINNQ/SSTUUVZ 0/0/0 0 ld few;"), short_bag_library());
  table.play("J8", "E");
  EXPECT_THAT(table.scores(), ElementsAre(7 + 16 + 19, -16, -19));
}

TEST(ScrabbleGame, UnseenTilesGoToAnEmptyRackBeforeAShortOne) {
  const Library library = short_bag_library();
  const Table table(with_row_8("3AAIIFORNN3", "EQ/ 0/0 0 ld few;"), library);
  EXPECT_EQ(table.rack(0), "EQ");
  EXPECT_EQ(table.rack(1), "SSTUUVZ");
  EXPECT_THAT(
      verdict_on([&] { Table(with_row_8("AAIINNFORSSUUVT", "EQZ/ 0/0 0 ld few;"), library); }),
      HasSubstr("already over"));
}

TEST(ScrabbleGame, TheRestPlayOnAfterAResignation) {
  Table table(with_row_8("15", "// 50/0/0 0"));
  table.game.withdraw(0);
  EXPECT_EQ(table.game.state().bag.size(), 86);
  for (const Seat seat : {1, 2, 1, 2, 1, 2}) {
    ASSERT_EQ(table.game.to_move(), seat);
    table.game.pass();
  }
  EXPECT_EQ(table.end_reason(), EndReason::scoreless);
  EXPECT_THAT(winners(table.game.standings()), testing::Not(testing::Contains(0)));
}

TEST(ScrabbleGame, TheLastOneLeftWinsWithScoresUnchanged) {
  Table table(with_row_8("15", "// 10/20/30 0"));
  table.game.withdraw(2);
  EXPECT_THAT(verdict_on([&] { table.game.withdraw(2); }), StartsWith("forbidden"));
  table.game.withdraw(1);
  EXPECT_EQ(table.end_reason(), EndReason::resigned);
  EXPECT_THAT(table.scores(), ElementsAre(10, 20, 30));
  EXPECT_THAT(winners(table.game.standings()), ElementsAre(0));
}

TEST(ScrabbleGame, RandomGamesEndAndConserveTheirTiles) {
  for (std::uint64_t number = 0; number < 15; ++number) {
    const Seed seed = Seed::from_number(number);
    const int seats = static_cast<int>(2 + number % 3);
    Game game(test_library().rules(
                  {.lexicon = "made_up", .challenge = static_cast<ChallengeRule>(number % 5)}),
              seats, seed);
    Random random(seed.derive("test", 0));
    while (game.to_move()) {
      const auto seat = static_cast<Seat>(random.below(seats));
      if (random.below(60) == 0 && !game.state().players[seat].withdrawn) {
        game.withdraw(seat);
      } else if (random.below(4) == 0 && game.challengeable_seat()) {
        game.challenge(random.below(2) == 0);
      } else {
        game.make((seat == 0 ? classic_bot : greedy_bot)(game.view()));
      }
      const GameState& state = game.state();
      std::vector<Tile> bag = state.bag.tiles();
      std::ranges::sort(bag);
      ASSERT_EQ(bag, remaining_tiles({state.board, state.players}, *game.rules().tiles));
    }
  }
}

}  // namespace
}  // namespace gridhall::scrabble
