#include "engine/scrabble/leaves/training.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/tile_set_file.hpp"
#include "tests/engine/scrabble/fixtures.hpp"

namespace gridhall::scrabble {
namespace {

/// No word has a Q.
Rules rules_with_a_useless_tile() {
  Library library;
  library.add_tile_set("four", read_tile_set("A,8,1\nB,8,3\nCH,8,2\nQ,6,1"));
  const TileSet useful = read_tile_set("A,8,1\nB,8,3\nCH,8,2\nQ,0,1");
  library.add_lexicon("words", made_up_lexicon(useful, 200), "four");
  return library.rules();
}

TEST(Training, RepeatsFromItsSeedOnAnyNumberOfThreads) {
  const Rules rules = rules_with_a_useless_tile();
  const Training training{.games = 4, .generations = 2, .seed = Seed::from_number(1)};
  std::vector<std::int64_t> progress;
  const Leaves leaves =
      train_leaves(rules, training, 3, [&](std::int64_t games) { progress.push_back(games); });
  EXPECT_THAT(progress, testing::ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_TRUE(leaves == train_leaves(rules, training, 1));
  EXPECT_FALSE(leaves == train_leaves(rules, {4, 2, Seed::from_number(2)}));
}

TEST(Training, LearnsThatAnUnplayableTileIsABurden) {
  const Rules rules = rules_with_a_useless_tile();
  const Leaves leaves = train_leaves(rules, {.games = 8, .generations = 2});
  EXPECT_LT(leaves.value(read_rack("Q", rules.alphabet())), -one_point);
  EXPECT_GT(leaves.value(read_rack("B", rules.alphabet())), one_point);
}

}  // namespace
}  // namespace gridhall::scrabble
