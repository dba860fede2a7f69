#include "engine/scrabble/move_generator.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/game.hpp"
#include "tests/engine/scrabble/brute_force.hpp"
#include "tests/engine/scrabble/fixtures.hpp"

namespace gridhall::scrabble {
namespace {

TEST(MoveGenerator, MatchesBruteForceForEveryTileSetAndBoard) {
  std::uint64_t seed = 0;
  for (const Named<TileSet>& tiles : test_library().tile_sets()) {
    for (const char* board : {"standard", "super", "corner"}) {
      Game game(made_up_rules(tiles.name, board), 2, Seed::from_number(++seed));
      std::size_t compared = 0;
      for (int turn = 0; turn <= 24 && game.to_move(); ++turn) {
        const View view = game.view();
        if (turn % 12 == 0) {
          // A real rack, one with a blank and one with two.
          Rack rack(std::span(view.rack).subspan(std::min(turn / 12, view.rack.size())));
          while (!rack.full()) rack.add(blank);
          const std::vector<Play> plays = rank_plays(view.board, rack, view.rules).plays;
          ASSERT_TRUE(plays == brute_force_plays(view.board, rack, view.rules))
              << write_cgp(game.position(), view.rules);
          compared += plays.size();
        }
        game.make(greedy_bot(view));
      }
      EXPECT_GT(compared, 0) << tiles.name << ' ' << board;
    }
  }
}

TEST(MoveGenerator, ScoresABingoInBothDirections) {
  const Cgp cgp = read_cgp(with_row_8("15", "AEINRS?/ 0/0 0"), test_library());
  const Rack& rack = cgp.position.players[0].rack;
  const std::vector<Play> plays = rank_plays(cgp.position.board, rack, cgp.rules).plays;
  EXPECT_TRUE(plays == brute_force_plays(cgp.position.board, rack, cgp.rules));
  EXPECT_EQ(std::ranges::count(plays, rack_size, &Play::placed), 3 * 7 * 2);
  EXPECT_EQ(plays.front().score, 64);
}

TEST(MoveGenerator, TheTopPlaysAreTheStartOfTheFullList) {
  const Cgp cgp = read_cgp(with_row_8("6FOR6", "??AET/ 0/0 0 lex made_up;"), test_library());
  const Rack& rack = cgp.position.players[0].rack;
  const RankedPlays all = rank_plays(cgp.position.board, rack, cgp.rules);
  const RankedPlays top = rank_plays(cgp.position.board, rack, cgp.rules, 10);
  ASSERT_GT(all.total, 100);
  EXPECT_EQ(top.total, all.plays.size());
  EXPECT_TRUE(top.plays == std::vector(all.plays.begin(), all.plays.begin() + 10));
}

TEST(CrossChecks, UpdatesMatchAFreshStartAsPlaysComeAndGo) {
  Game game(test_library().rules({.lexicon = "made_up", .challenge = ChallengeRule::no_penalty}), 2,
            Seed::from_number(1));
  for (int turn = 0; game.to_move(); ++turn) {
    if (turn % 4 == 3 && game.challengeable_seat()) {
      game.challenge(true);
    } else {
      game.make(greedy_bot(game.view()));
    }
    ASSERT_TRUE(game.view().checks == CrossChecks(game.state().board, game.rules())) << turn;
  }
  EXPECT_GT(game.state().board.tile_count(), 50);
}

}  // namespace
}  // namespace gridhall::scrabble
