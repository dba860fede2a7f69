#include <gmock/gmock.h>

#include "engine/scrabble/leaves/leaves_file.hpp"
#include "tests/protocol/scrabble/hosted.hpp"

namespace gridhall::scrabble {
namespace {

TEST(ScrabbleBotMoves, PlayingDirectlyEqualsThinkingAndMoving) {
  const Json options{{"lexicon", "made_up"}, {"challenge", "double"}};
  Hosted direct(options, 3);
  Hosted by_request(options, 3);
  while (direct.game->to_move()) {
    Pace().run([&](Budget budget) { direct.game->play_bot("equity", direct.seed, budget); });
    by_request.move_by("equity");
  }
  EXPECT_EQ(direct.saved().head, by_request.saved().head);
}

TEST(ScrabbleBotMoves, ARestoredGameUsesTheLeavesThatTheHostHasNow) {
  Library library = test_library();
  library.add_leaves("small", read_leaves("tiles,term\nV,50", alphabet_of("english")));
  const auto fond_of_v = make_scrabble_type(library, 20);
  Hosted hosted(from_row_8("15", "EUUVVWW/ 0/0 0"));
  const auto thrown_back = [&] {
    return Pace()
        .run(hosted.game->think("equity", hosted.seed, false))
        .fields.at("tiles")
        .get<std::string>();
  };
  EXPECT_THAT(thrown_back(), testing::HasSubstr("VV"));
  hosted.restart(*fond_of_v);
  EXPECT_THAT(thrown_back(), testing::Not(testing::HasSubstr("V")));
}

}  // namespace
}  // namespace gridhall::scrabble
