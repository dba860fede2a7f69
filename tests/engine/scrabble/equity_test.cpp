#include "engine/scrabble/equity.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/leaves/leaves_file.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

Library with_terms(const std::string& terms, Library library = test_library()) {
  library.add_leaves("small", read_leaves("tiles,term\n" + terms, alphabet_of("english")));
  return library;
}

TEST(EquityBot, GivesUpPointsForABetterLeave) {
  const std::string position = with_row_8("6FOR6", "ETUUVVW/ 0/12 0 etl 90;");
  EXPECT_EQ(choice_of(equity_bot, Table(position, with_terms(""))),
            choice_of(greedy_bot, Table(position)));
  EXPECT_EQ(choice_of(equity_bot, Table(position, with_terms("E,20"))), "8G ...T");
  EXPECT_EQ(choice_of(equity_bot, Table(position, with_terms("T,20"))), "8G ...E");
}

TEST(EquityBot, ExchangesWhenThatBeatsEveryPlayUnlessItWouldEndTheGame) {
  const Library library = with_terms("E,5\nU,-9\nV,-9\nW,-9\nT,1");
  const auto choice = [&](const std::string& rest) {
    return choice_of(equity_bot, Table(with_row_8("6FOR6", "ETUUVVW/ 0/12 " + rest), library));
  };
  EXPECT_EQ(choice("4"), "exchange UUVVW");
  EXPECT_EQ(choice("5"), "8G ...T");
  EXPECT_EQ(choice("0 etl 90;"), "8G ...T");
}

TEST(EquityBot, WithNoPlayExchangesNoMoreThanTheBagHoldsOrPasses) {
  const Library library = with_terms("N,-1\nS,-2\nU,-3\nV,-4", short_bag_library());
  const std::string position = with_row_8("15", "NNSSUUV/ 0/0 0 ld few;");
  EXPECT_EQ(choice_of(equity_bot, Table(position + " etl 1;", library)), "exchange SUUV");
  EXPECT_EQ(choice_of(equity_bot, Table(position, library)), "pass");
}

TEST(EquityBot, ListsDistinctMovesBestFirst) {
  const View view = Table(with_row_8("6FOR6", "ETUUVVW/ 0/12 0")).game.view();
  const std::vector<ValuedMove> all = best_moves(view, 1000);
  const auto is_exchange = [](auto& one) { return std::holds_alternative<Exchange>(one.move); };
  EXPECT_EQ(std::ranges::count_if(all, is_exchange), 2 * 2 * 3 * 3 * 2 - 1);
  EXPECT_TRUE(std::ranges::is_sorted(all, std::greater(), &ValuedMove::equity));
  for (const int count : {1, 5, 40}) {
    EXPECT_TRUE(best_moves(view, count) == std::vector(all.begin(), all.begin() + count)) << count;
  }
}

TEST(EquityBot, WithTheBagEmptyCountsTheRacksThatTheEndingWould) {
  View view = Table(last_tile_position, with_terms("E,4", short_bag_library())).game.view();
  EXPECT_EQ(best_moves(view).front().equity, (7 + 2 * 20) * one_point);
  EXPECT_EQ(equity_valuation(view).kept[1], (-10 - 1 + 4 / 2) * one_point);
  view.opponents.resize(2);
  EXPECT_EQ(best_moves(view).front().equity, (7 + 20 + 20 / 2) * one_point);
}

TEST(EquityBot, ValuesALeaveByTheTilesThatAreLeftToDraw) {
  const Library library = with_terms("QU,22\nZ,11", short_bag_library());
  const View view = Table(with_row_8("15", "QAAIINN/ 0/0 0 ld few;"), library).game.view();
  // Two of the eleven unseen tiles are U and one is Z. The bag holds four.
  const auto worth = [&](const char* played) {
    const Rack tiles = read_rack(played, view.rules.alphabet());
    return equity_valuation(view).kept[mask_without(view.rack, tiles)];
  };
  EXPECT_EQ(worth("Q"), one_point);
  EXPECT_EQ(worth("AN"), one_point * 2 * (1 + 4));
  EXPECT_EQ(worth("AAIINN"), one_point * 4 * (1 + 4));
}

TEST(EquityBot, OpensWithItsHooksAwayFromPremiums) {
  // The squares above and below G8 and I8 are premiums. Here T and O take hooks, and I none.
  const Table table(with_row_8("15", "IQTUVVW/ 0/0 0"), with_terms(""));
  EXPECT_EQ(choice_of(greedy_bot, table), "8E QUIT");
  const View view = table.game.view();
  const auto penalty = [&](const char* at) {
    return equity_valuation(view).penalty(read_play(at, "QUIT", view.board, view.rules));
  };
  EXPECT_EQ(penalty("8E"), 0);
  EXPECT_GT(penalty("8F"), 0);

  const Table hooks(with_row_8("15", "FORUUVV/ 0/0 0"), with_terms(""));
  EXPECT_EQ(choice_of(greedy_bot, hooks), "8F FOR");
  EXPECT_EQ(choice_of(equity_bot, hooks), "8G FOR");
}

TEST(EquityBot, FinishesGamesOfEverySizeAndChallengeRule) {
  for (int seats = min_players; seats <= max_players; ++seats) {
    for (const auto rule : {ChallengeRule::refuse_phonies, ChallengeRule::lose_turn}) {
      const Rules rules = test_library().rules({.lexicon = "made_up", .challenge = rule});
      const std::vector<Bot> bots(seats, find_bot("equity"));
      for (const Standing& standing : play_out(rules, bots, Seed::from_number(seats))) {
        EXPECT_GT(standing.score, 50) << seats;
      }
    }
  }
}

}  // namespace
}  // namespace gridhall::scrabble
