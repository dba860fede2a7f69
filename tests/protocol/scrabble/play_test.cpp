#include <gmock/gmock.h>

#include "tests/protocol/scrabble/hosted.hpp"

namespace gridhall::scrabble {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Json after_for() { return from_row_8("6FOR6", "ADEGLS?/ 0/12 0"); }

TEST(ScrabbleOptions, HaveTheirDefaultsFilledInAndNoPosition) {
  EXPECT_EQ(to_line(Hosted(after_for()).game->options().parsed()),
            R"({"lexicon":"small","tiles":"english","board":"standard","challenge":"void",)"
            R"("bingo_bonus":50,"exchange_minimum":7,"scoreless_limit":6,"hints":true})");
  const Hosted large(Json{{"board", "super"}}, 4);
  EXPECT_EQ(large.game->options().parsed()["scoreless_limit"], 12);
  EXPECT_EQ(large.state(0)["bag"], 200 - 4 * 7);
}

TEST(ScrabbleOptions, MustSuitTheSeats) {
  EXPECT_THAT(verdict_on([] { Hosted(Json::object(), 5); }), HasSubstr("2 to 4 players, not 5"));
  EXPECT_THAT(verdict_on([] { Hosted(after_for(), 3); }),
              HasSubstr("2 racks, but there are 3 seats"));
}

TEST(ScrabbleMoves, APlayIsWrittenWithDotsAndItsWholeWords) {
  Hosted hosted(after_for());
  const Json reply = hosted.play("8g", "forged");
  EXPECT_EQ(reply["rack"], hosted.state(0)["rack"]);
  EXPECT_EQ(to_line(hosted.shown.back()),
            R"({"event":"played","seq":2,"player":"Ann","turn":1,"seat":0,"at":"8G",)"
            R"("word":"...GED","words":["FORGED"],"score":13,"total":13})");
  EXPECT_EQ(hosted.state(1)["board"][7], "......FORGED...");
}

TEST(ScrabbleMoves, ATypedWordKeepsItsBlank) {
  Hosted hosted(after_for());
  Request request{"play", {{"at", "8j"}, {"word", "e"}, {"dry_run", true}}};
  EXPECT_EQ(hosted.move(request)["word"], "...e");
  request.typed = true;
  EXPECT_EQ(hosted.move(request)["word"], "...E");
}

TEST(ScrabbleMoves, RefusalsAndDryRunsChangeNothing) {
  Hosted hosted(after_for());
  const std::string before = hosted.saved().head;
  const auto verdict = [&](const Request& request) {
    return verdict_on([&] { hosted.move(request); });
  };
  EXPECT_THAT(verdict({"play", {{"at", "8G"}}}), StartsWith("bad_request: the field \"word\""));
  EXPECT_THAT(verdict({"play", {{"at", "J8"}, {"word", "GALE"}}}), StartsWith("not_a_word"));
  EXPECT_THAT(verdict({"exchange", {{"tiles", "QQ"}}}), StartsWith("not_in_rack"));
  EXPECT_THAT(verdict({"challenge"}), StartsWith("cannot_challenge"));
  EXPECT_EQ(verdict({"play", {{"at", "8G"}, {"word", "FORE"}, {"dry_run", true}}}), "accepted");
  EXPECT_EQ(hosted.saved().head, before);
  EXPECT_EQ(hosted.shown.size(), 1);
}

TEST(ScrabbleMoves, WithoutHintsOnlyASeatedBotThinks) {
  Hosted hosted(Json{{"hints", false}});
  hosted.restart();
  EXPECT_THAT(verdict_on([&] { hosted.game->ask(0, {"moves"}); }), StartsWith("forbidden"));
  EXPECT_THAT(verdict_on([&] { hosted.game->think("greedy", {}, true); }), StartsWith("forbidden"));
  EXPECT_THAT(verdict_on([&] {
                hosted.move({"play", {{"dry_run", true}}});
              }),
              StartsWith("forbidden"));
  EXPECT_EQ(verdict_on([&] { hosted.move_by("greedy"); }), "accepted");
}

TEST(ScrabbleState, SaysWhatCanBeChallengedAndGivesTheMoverACgp) {
  Hosted hosted(last_tile_options());
  hosted.play("J8", "E");
  EXPECT_EQ(to_line(hosted.state(1)["challengeable"]),
            R"({"seat":0,"at":"8G","word":"...E","words":["FORE"],"score":7,"went_out":true})");
  EXPECT_THAT(hosted.state(1)["cgp"],
              testing::EndsWith(" QZ/ 100/107 0 cr 5pt; ld few; lex small;"));
  EXPECT_FALSE(hosted.state(0).contains("cgp"));
  EXPECT_EQ(hosted.state(std::nullopt)["rack"], nullptr);
  EXPECT_EQ(hosted.game->ask(1, {"moves"})().parsed()["total"], 0);
}

TEST(ScrabbleState, HiddenTilesMakeNoDifferenceToOtherViewers) {
  const auto seen_by_others = [](const std::string& rack, std::uint64_t seed) {
    Hosted hosted(from_row_8("15", rack + "/EFHORTT 0/0 0 cr single;"), 2, seed);
    std::string seen;
    const auto look = [&] {
      seen += to_line({hosted.shown, hosted.state(1), hosted.state(std::nullopt),
                       hosted.game->ask(1, {"moves"})().parsed()});
    };
    look();
    hosted.play("8H", "ZN");
    look();
    hosted.move({"challenge"});
    hosted.move({"pass"});
    hosted.move({"exchange", {{"tiles", rack.substr(0, 3)}}});
    look();
    return seen;
  };
  EXPECT_EQ(seen_by_others("AEINRSZ", 1), seen_by_others("BCDNVWZ", 2));
}

TEST(ScrabbleLookups, MovesComeBestFirstInPages) {
  const Hosted hosted(from_row_8("15", "AEINRST/ 0/0 0"));
  const Json first = hosted.game->ask(0, {"moves", {{"top", 5000}}})().parsed();
  EXPECT_EQ(first["plays"].size(), 20);
  EXPECT_EQ(first["plays"][0]["score"], 66);
  EXPECT_EQ(first["next"], 20);
  const Json last =
      hosted.game->ask(0, {"moves", {{"offset", first["total"].get<int>() - 1}}})().parsed();
  EXPECT_EQ(last["plays"].size(), 1);
  EXPECT_FALSE(last.contains("next"));
  EXPECT_EQ(hosted.game->ask(0, {"moves", {{"top", 1}, {"offset", 19}}})().parsed()["plays"][0],
            first["plays"][19]);
  EXPECT_THAT(verdict_on([&] { hosted.game->ask(std::nullopt, {"moves"}); }),
              StartsWith("not_seated"));
}

TEST(ScrabbleLookups, UseTheNamedLexiconOrTheGamesOrTheDefault) {
  const Request check{"check", {{"words", {"fore", "an\u0303o", "[CH]ICO", "", "1"}}}};
  EXPECT_EQ(test_type().ask(check)().parsed()["valid"], Json({true, false, false, false, false}));
  const Hosted spanish(Json{{"lexicon", "es"}});
  EXPECT_EQ(spanish.game->ask(0, check)().parsed()["valid"],
            Json({false, true, true, false, false}));
  EXPECT_EQ(
      to_line(spanish.game->ask(0, {"words", {{"lexicon", "ca"}, {"top", 2}, {"offset", 1}}})()
                  .parsed()),
      R"({"words":["CAÇA","CO[L·L]EGI"],"total":4,"next":3})");
}

TEST(ScrabbleLookups, AnagramsTakeBlanksUpToALimit) {
  EXPECT_EQ(
      to_line(test_type().ask({"anagram", {{"letters", "zo?"}, {"partial", true}}})().parsed()),
      R"({"words":["ZOO","OE","OX","TO","ZA"],"total":5})");
  EXPECT_THAT(verdict_on([] {
                test_type().ask({"anagram", {{"letters", std::string(22, '?')}}});
              }),
              HasSubstr("at most 21 tiles"));
}

}  // namespace
}  // namespace gridhall::scrabble
