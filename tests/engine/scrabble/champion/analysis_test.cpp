#include "engine/scrabble/analysis.hpp"

#include <gmock/gmock.h>

#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble {
namespace {

TEST(Analysis, RatesTheMovePlayedEvenIfItIsNotListed) {
  const View view = game_with_bag(40, 3).view();
  const Analysis analysis = analysis_of(view, Pass{});
  ASSERT_EQ(analysis.best.size(), 3U);
  EXPECT_EQ(analysis.top_equity,
            std::max(best_moves(view).front().equity, analysis.played->equity));
  EXPECT_EQ(analysis.played->move, Move(Pass{}));
  EXPECT_GE(analysis.best[0].win, analysis.best[1].win);
  EXPECT_GE(analysis.best[0].win, analysis.played->win);
}

TEST(Analysis, AChanceOfWinningIsOfBeatingEveryone) {
  View view = game_with_bag(40, 3, 3).view();
  const auto chance_against = [&](int next, int last) {
    view.opponents[0].score = view.score + next;
    view.opponents[1].score = view.score + last;
    return analysis_of(view, std::nullopt).best.front().win;
  };
  EXPECT_GT(chance_against(-200, -200), certain / 10 * 9);
  EXPECT_LT(chance_against(-200, 200), certain / 10);
  EXPECT_LT(chance_against(200, -200), certain / 10);
}

TEST(Analysis, GoingOutAtATableOfThreeCountsBothRacks) {
  // FORE for 7 and the 20 points of the Q and the Z, of which each other player loses 10.
  const auto chance_against = [](int score) {
    const Table table("15/15/15/15/15/15/15/6FOR6/6A8/6A8/6I8/6I8/6N8/6N8/2SSUUVT7 E/Q/Z 100/0/" +
                          std::to_string(score) + " 0 ld few;",
                      short_bag_library());
    return analysis_of(table.game.view(), std::nullopt).best.front().win;
  };
  EXPECT_EQ(chance_against(136), certain);
  EXPECT_EQ(chance_against(138), 0);
}

TEST(Analysis, GoingOutToASureLossHasNoChanceThoughAnotherWayOutWins) {
  // FORE wins by a point, and OE scores five less.
  const Table table(
      "2SSUUVT7/6N8/6N8/6I8/6I8/6A8/6A8/6FOR6/15/15/15/15/15/15/15 E/Q/Z 100/0/136 0 ld few;",
      short_bag_library());
  const Analysis analysis = analysis_of(table.game.view(), std::nullopt);
  ASSERT_EQ(analysis.best.size(), 2);
  EXPECT_EQ(analysis.best[0].win, certain);
  EXPECT_EQ(analysis.best[1].win, 0);
}

TEST(Analysis, SolvesAnEndgame) {
  const Analysis analysis = analysis_of(last_tile_table().game.view(), Pass{});
  EXPECT_TRUE(analysis.exact);
  // FORE for 7, and twice the Q and the Z.
  EXPECT_EQ(analysis.best.front().equity, 47 * one_point);
  EXPECT_EQ(analysis.best.front().win, certain);
  EXPECT_LT(analysis.played->equity, 47 * one_point);
}

}  // namespace
}  // namespace gridhall::scrabble
