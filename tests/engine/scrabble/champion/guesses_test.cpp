#include "engine/scrabble/champion/guesses.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/champion/inference.hpp"
#include "engine/scrabble/leaves/default_leaves.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble {
namespace {

TEST(Guesses, DealExactlyTheUnseenTiles) {
  for (const auto& [bag, seats] : {std::pair(80, 2), {40, 3}, {0, 4}}) {
    const View view = game_with_bag(bag, 1, seats).view();
    Meter meter;
    Random random{Seed{}};
    Guesser guesser(view, random, {meter, short_think});
    for (int round = 0; round < 50; ++round) {
      const Guess guess = guesser.next();
      TileCounts counts{};
      for (int seat = 0; seat < seats - 1; ++seat) {
        EXPECT_EQ(guess.racks[seat].size(), view.opponents[seat].tiles);
        for (const Tile tile : guess.racks[seat]) ++counts[tile];
      }
      for (const Tile tile : guess.bag) ++counts[tile];
      EXPECT_EQ(counts, unseen_tiles(view));
    }
  }
}

TEST(Guesses, GiveTheMoverEachTileEquallyOften) {
  const View view = game_with_bag(40, 1).view();
  Meter meter;
  Random random{Seed{}};
  Guesser guesser(view, random, {meter, 0});
  TileCounts first_drawn{};
  for (int round = 0; round < view.bag_size + rack_size; ++round) {
    ++first_drawn[guesser.next().bag.back()];
  }
  EXPECT_EQ(first_drawn, unseen_tiles(view));
}

TEST(Guesses, KeepOnlyLeavesThatLeftLittleBetterToDo) {
  Game game = game_with_bag(50, 1);
  View before = game.view();
  const Play play = std::get<Play>(equity_bot(before));
  ASSERT_LT(play.placed(), rack_size);
  game.make(play);
  std::vector<Tile> unseen;
  for (Tile tile = 0; const int count : unseen_tiles(game.view())) {
    unseen.insert(unseen.end(), count, tile++);
  }
  Meter meter;
  Random random{Seed{}};
  const std::vector<Rack> leaves = likely_leaves(game.view(), unseen, random, {meter, short_think});
  ASSERT_GT(leaves.size(), 10U);
  for (const Rack& leave : leaves) {
    before.rack = play.used();
    before.rack.add(leave);
    ASSERT_TRUE(before.rack.full());
    const Equity played = equity_valuation(before).of(play, before.rack);
    EXPECT_LT(best_moves(before).front().equity - played, 12 * one_point);
  }
}

TEST(Guesses, GiveEveryOpponentAtALargerTableTheTilesThatPlayersKeep) {
  const View view = game_with_bag(50, 1, 4).view();
  const auto mean_value_of_rack = [&](int seat, Work work) {
    Meter meter;
    Random random{Seed{}};
    Guesser guesser(view, random, {meter, work});
    Equity sum = 0;
    for (int round = 0; round < 1000; ++round) {
      sum += leaves_for(view.rules)->value(guesser.next().racks[seat]);
    }
    return sum / 1000;
  };
  for (const int seat : {0, 1}) {
    EXPECT_GT(mean_value_of_rack(seat, short_think), mean_value_of_rack(seat, 0) + 2 * one_point);
  }
}

TEST(Guesses, FavourRacksThatExplainTheLastPlay) {
  Library library;
  library.add_lexicon("two", lexicon_of("ZA ZAK", alphabet_of("english")));
  // Whoever opens with ZA holds no K, or they would have played ZAK.
  Table table(with_row_8("15", "ZAVVWWC/BBDDGGM 0/0 0"), library);
  table.play("8H", "ZA");
  const Tile k = alphabet_of("english").find("K").value();
  const auto racks_with_k = [&](Work work) {
    Meter meter;
    Random random{Seed{}};
    Guesser guesser(table.game.view(), random, {meter, work});
    int racks = 0;
    for (int round = 0; round < 2000; ++round) racks += guesser.next().racks[0].count(k);
    return racks;
  };
  EXPECT_LT(racks_with_k(20 * work_per_ms), racks_with_k(0) / 2);
}

}  // namespace
}  // namespace gridhall::scrabble
