#include "engine/monsters/bots.hpp"

#include <gtest/gtest.h>

namespace gridhall::monsters {
namespace {

std::vector<Seat> play_out(const Rules& rules, const std::vector<std::string_view>& seats,
                           int seed) {
  Game game(rules, static_cast<int>(seats.size()), Seed::from_number(seed));
  Random random(Seed::from_number(seed).derive("bots", 0));
  Meter meter;
  while (const std::optional<Seat> seat = game.to_move()) {
    game.apply(*seat, find_bot(seats[*seat]).choose(game.view(), random, {meter, 0}));
  }
  return winners(game.standings());
}

TEST(MonsterBots, GreedyBeatsRandomNineTimesInTen) {
  int wins = 0;
  for (int seed = 0; seed < 500; ++seed) {
    wins += play_out(Rules::in_turns(2), {"greedy", "random"}, seed) == std::vector{0};
    wins += play_out(Rules::in_turns(2), {"random", "greedy"}, seed) == std::vector{1};
  }
  EXPECT_GE(wins, 900);
}

TEST(MonsterBots, MoveLegallyOnCrampedGridsAndWithRandomPlacement) {
  for (int seed = 0; seed < 100; ++seed) {
    const Rules rules{.turns = true,
                      .shape = {3 + seed % 4, 3 + seed % 5},
                      .random_placement = seed % 3 == 0,
                      .reserve = 6};
    EXPECT_FALSE(play_out(rules, {"random", "greedy", "random"}, seed).empty());
  }
}

TEST(MonsterBots, GreedyTakesTheLargestAttackElseASafeSpot) {
  const Bot& greedy = find_bot("greedy");
  Random random{Seed{}};
  Meter meter;
  View view{{.turns = true}, 0, 1, {{"One", 0, 0}, {"x", 1, 1}, {"Two", 0, 2}, {"y", 1, 5}}};
  EXPECT_EQ(std::get<Attack>(greedy.choose(view, random, {meter, 0})).name, "Two");
  view.monsters = {{"x", 1, 1}, {"y", 1, 3}, {"z", 1, 5}};
  EXPECT_EQ(std::get<Place>(greedy.choose(view, random, {meter, 0})).point, (Point{3, 2}));
}

}  // namespace
}  // namespace gridhall::monsters
