#include "engine/scrabble/champion/race.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/champion/champion.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble {
namespace {

TEST(Race, FindsTheMoveThatWinsWhateverItsEquitySays) {
  const View view = game_with_bag(40, 2).view();
  const ValuedMove best = best_moves(view).front();
  Play jackpot = std::get<Play>(best.move);
  jackpot.score += 100;
  Meter meter;
  Random random{Seed{}};
  const std::vector<Contender> ranked =
      race(view, {best, {Pass{}, 0}, {jackpot, best.equity + 100 * one_point}}, {}, random,
           {meter, 1'000 * work_per_ms});
  EXPECT_EQ(ranked.front().move.move, Move(jackpot));
  EXPECT_GT(ranked[0].outcome.chance, ranked[1].outcome.chance);
  // So clear a lead needs few samples.
  EXPECT_LT(meter.used(), 20 * work_per_ms);
}

TEST(Playout, ADearTrialAddsWhatTheQuickOneLeavesOut) {
  const View view = game_with_bag(18, 2).view();
  ASSERT_GT(view.bag_size, rack_size);
  const Playout playout(view, best_moves(view).front());
  Meter meter;
  const Budget budget(meter, 0);
  Random random{Seed{}};
  Guesser guesser(view, random, budget);
  for (int round = 0; round < 10; ++round) {
    const Guess guess = guesser.next();
    const Outcome sum = playout.run(guess, 0, budget) + playout.change_by_finishing(guess, budget);
    EXPECT_EQ(sum.worth(), playout.run(guess, view.bag_size + 1, budget).worth());
  }
}

TEST(Race, WithOneTileInTheBagEndsAtTheSolversChance) {
  // The mover draws the last tile, so each unseen tile gives an open endgame.
  Game game = game_with_bag(1, 0);
  for (int seed = 1; game.state().bag.size() != 1; ++seed) game = game_with_bag(1, seed);
  View view = game.view();
  view.last_play.reset();
  const ValuedMove move = best_moves(view).front();
  const Play& play = std::get<Play>(move.move);
  Endgame endgame{view.board, view.checks};
  endgame.board.place(play);
  endgame.checks.update(play, endgame.board, view.rules);

  Meter meter;
  std::vector<int> gains;
  for (Tile drawn = 0; const int count : unseen_tiles(view)) {
    if (count > 0) {
      View dealt = view;
      dealt.board = endgame.board;
      dealt.rack = view.rack.without(play.used());
      dealt.rack.add(drawn);
      endgame.rack = other_rack(dealt);
      endgame.other_rack = dealt.rack;
      const Solution solution = solve_endgame(endgame, view.rules, {meter, 20 * work_per_ms});
      gains.insert(gains.end(), count, play.score - solution.value);
    }
    ++drawn;
  }
  // A score at which the draw decides the game.
  std::ranges::sort(gains);
  view.score = view.opponents.front().score - gains[gains.size() / 2];
  Chance solved = 0;
  for (const int gain : gains) {
    solved +=
        chance_of_winning((gain - gains[gains.size() / 2]) * one_point, {}) / std::ssize(gains);
  }
  Random random{Seed{}};
  const Chance raced =
      race(view, {move}, {1}, random, {meter, 800 * work_per_ms}).front().outcome.chance;
  EXPECT_LT(std::abs(raced - solved), certain / 25) << raced << " against " << solved;
}

}  // namespace
}  // namespace gridhall::scrabble
