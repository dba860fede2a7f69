#include <gmock/gmock.h>

#include "tests/protocol/scrabble/hosted.hpp"

namespace gridhall::scrabble {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

/// A host that has dropped its own tile set and changed the words of `small`.
std::unique_ptr<GameType> changed_host() {
  Library library;
  library.add_lexicon("small", lexicon_of("EFOR", alphabet_of("english")));
  return make_scrabble_type(library);
}

TEST(ScrabbleSaving, RestartsMakeNoDifferenceToAGame) {
  const Json options{{"lexicon", "made_up"}, {"challenge", "double"}};
  Hosted steady(options, 3);
  Hosted restarted(options, 3);
  for (int turn = 1; steady.game->to_move(); ++turn) {
    for (Hosted* hosted : {&steady, &restarted}) {
      if (turn == 8) {
        hosted->resign(1);
      } else if (turn % 5 == 0 && hosted->state(0)["challengeable"].is_object()) {
        hosted->move({"challenge"});
      } else {
        hosted->move_by("greedy");
      }
    }
    restarted.restart();
  }
  EXPECT_EQ(restarted.record(), steady.record());
  EXPECT_EQ(restarted.saved().head, steady.saved().head);
}

TEST(ScrabbleSaving, AGameThatWaitedThroughARestartOpensAsItWouldHave) {
  Hosted hosted(from_row_8("6FOR6", "AD/ 0/12 0"));
  hosted.restart();
  EXPECT_EQ(Hosted(std::move(hosted.game), 1).record(),
            Hosted(from_row_8("6FOR6", "AD/ 0/12 0")).record());
}

TEST(ScrabbleSaving, APlayIsChallengedOnceAcrossRestarts) {
  Hosted hosted(from_row_8("15", "AEINRSZ/ 0/0 0 cr 10pt;"));
  hosted.play("8H", "ZA");
  hosted.restart();
  EXPECT_EQ(hosted.move({"challenge"})["points"], 10);
  hosted.restart();
  EXPECT_THAT(verdict_on([&] { hosted.move({"challenge"}); }), StartsWith("cannot_challenge"));
}

TEST(ScrabbleSaving, ALiveGameKeepsItsWordsAndTilesAndAnEndedOneNeedsNeither) {
  Hosted hosted(last_tile_options());
  hosted.play("J8", "E");
  const std::unique_ptr<GameType> host = changed_host();
  EXPECT_THAT(verdict_on([&] { hosted.restart(*host); }), StartsWith("unavailable"));
  for (const Asset& asset : test_type().assets()) {
    if (asset.id == hosted.game->asset_id()) host->adopt(asset);
  }
  hosted.restart(*host);
  EXPECT_EQ(hosted.move({"challenge"})["withdrawn"], false);

  hosted.restart(*changed_host());
  EXPECT_THAT(hosted.scores(), ElementsAre(152, 100));
  EXPECT_EQ(to_line(*hosted.game->ending()),
            R"({"reason":"went_out","adjustments":[40,0],"racks":["","QZ"]})");
  EXPECT_THAT(verdict_on([&] { hosted.game->ask(0, {"words"}); }), StartsWith("bad_request"));
}

TEST(ScrabbleSaving, TheFirstFormatStillOpens) {
  const Json head = Json::parse(R"({"format":1,
    "options":{"lexicon":"old","tiles":"two","board":"tiny","challenge":"single","bingo_bonus":50,
               "exchange_minimum":7,"scoreless_limit":6,"hints":true},
    "lexicon_id":"00","tile_set":[["?","?",2,0],["A","a",10,1],["CH","ch",8,5]],
    "layout":{"rows":["...",".-.","..."],"start":"B2"},
    "state":{"board":["...",".[ch]A","..."],
             "players":[{"rack":"AAAAAA?","score":2},{"rack":"A[CH]","score":0,"withdrawn":true}],
             "scoreless_turns":0,"to_move":0,"bag":"AA[CH][CH][CH][CH][CH][CH][CH]",
             "random_position":19,"ending":{"reason":"resigned","adjustments":[0,0]}}})");
  const std::unique_ptr<gridhall::Game> game = test_type().restore({to_line(head)}, {});
  EXPECT_THAT(winners(game->standings()), ElementsAre(0));
  const SavedGame saved = game->save();
  Json whole = Json::parse(saved.pages.at(0));
  whole.update(Json::parse(saved.head));
  EXPECT_EQ(whole, head);
}

}  // namespace
}  // namespace gridhall::scrabble
