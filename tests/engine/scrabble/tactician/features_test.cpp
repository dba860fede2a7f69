#include "engine/scrabble/tactician/features.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/leaves/default_leaves.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble::tactician {
namespace {

TEST(Lanes, AfterAPlayAreThoseOfTheWholeNewBoard) {
  for (const char* board : {"standard", "corner"}) {
    each_view(made_up_rules("english", board), 2, [](const View& view) {
      const Pool pool(view, *leaves_for(view.rules));
      const LaneMap before(view, pool);
      for (const ValuedMove& move : best_moves(view, 4)) {
        const auto* play = std::get_if<Play>(&move.move);
        if (!play) continue;
        View next = view;
        next.board.place(*play);
        next.checks.update(*play, next.board, next.rules);
        EXPECT_TRUE(before.after(*play, next.board, next.checks) == lanes_of(next, pool));
      }
    });
  }
}

TEST(Lanes, AHookCountsOnlyWhileATileForItIsUnseen) {
  Library library;
  library.add_lexicon("two", lexicon_of("AT ATX XU", alphabet_of("english")));
  const auto hooks_with = [&](const std::string& rack) {
    const View view = Table(with_row_8("7AT6", rack + "/ 0/0 0"), library).game.view();
    const Pool pool(view, *leaves_for(view.rules));
    return LaneMap(view, pool).now().spots[Lanes::hook];
  };
  EXPECT_LT(hooks_with("BCDFX??"), hooks_with("BCDFG??"));
}

TEST(OutRace, SeesWhichMovesBlockTheWayOut) {
  // The other side goes out with FORE, unless FORT takes the place.
  const Table table(
      "15/15/15/15/15/15/15/6FOR6/6A8/6A8/6I8/6I8/6N8/6N8/2SSUUVZ7 QT/E 0/0 0 ld few;",
      short_bag_library());
  View view = table.game.view();
  OutRace race(view);
  const OutRace::Chance open = race.after(view.rack, view.board, view.checks).reply;
  EXPECT_EQ(open.tiles_left, 0);
  EXPECT_EQ(open.score, 7);

  Table blocked = table;
  blocked.play("8G", "FORT");
  const View next = blocked.game.view();
  const auto [reply, sequel] =
      race.after(read_rack("Q", view.rules.alphabet()), next.board, next.checks);
  EXPECT_EQ(reply.tiles_left, 1);
  EXPECT_EQ(sequel.points_left, 10);
}

TEST(Features, OfAMoveSayNothingOfTheNextPlayersTiles) {
  const std::size_t first_hidden = feature_number("next.hook");
  each_view(made_up_english(), 2, [&](const View& view) {
    const Features features = features_of(MoveSurvey(view).after(best_moves(view).front()));
    EXPECT_THAT(std::span(features).subspan(first_hidden), testing::Each(0));
  });
}

TEST(Features, OfATurnKnowWhoKeptTheTileForAHook) {
  Library library;
  library.add_lexicon("two", lexicon_of("AT ATX", alphabet_of("english")));
  const View view = Table(with_row_8("7AT6", "BCDFGHJ/ 0/0 0"), library).game.view();
  const auto holders = [&](const char* mover, const char* next) {
    const Alphabet& alphabet = view.rules.alphabet();
    const Features features = features_of(
        aftermath_of_turn(view, {read_rack(mover, alphabet)}, {read_rack(next, alphabet)}));
    return std::pair(features[feature_number("hook.my_heavy")] > 0,
                     features[feature_number("next.hook.heavy")] > 0);
  };
  EXPECT_EQ(holders("X", "Z"), std::pair(true, false));
  EXPECT_EQ(holders("Z", "X"), std::pair(false, true));
}

}  // namespace
}  // namespace gridhall::scrabble::tactician
