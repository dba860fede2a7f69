#include <gmock/gmock.h>

#include "engine/scrabble/tile_set_file.hpp"
#include "tests/protocol/scrabble/hosted.hpp"

namespace gridhall::scrabble {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string tiny_drawing(const char* tiles, const char* position) {
  Library library;
  library.add_layout("tiny", read_layout("=...'\n.....\n..-..\n.....\n\"...-"));
  library.add_tile_set("own", read_tile_set(tiles));
  const Alphabet& alphabet = library.tile_set("own")->alphabet();
  library.add_lexicon("own", {alphabet, {}}, "own");
  const std::unique_ptr<GameType> type = make_scrabble_type(library);
  return type->draw(type->create({{"position", position}}, 2, {})->view(0, {}).fields.parsed());
}

TEST(ScrabbleText, DrawsTheBoardWithItsLegendAndTheRack) {
  EXPECT_EQ(tiny_drawing("A,20,1\nZ,1,10\n?,1,0", "5/5/5/5/5 AAAAAZ?/ 0/0 0"),
            "     A B C D E\n"
            "   +-----------+\n"
            " 1 | = . . . ' |   ' double letter\n"
            " 2 | . . . . . |   \" triple letter\n"
            " 3 | . . * . . |   - double word\n"
            " 4 | . . . . . |   = triple word\n"
            " 5 | \" . . . - |   * start\n"
            "   +-----------+\n"
            "Bag:    8 tiles\n"
            "Rack:   A  A  A  A  A  Z  ?\n"
            "Points: 1  1  1  1  1  10 0\n");
}

TEST(ScrabbleText, ColumnsStayStraightUnderWideTiles) {
  for (const auto& [tiles, position, row] :
       {std::tuple("A,20,1\nL·L,2,10", "5/5/1A[L·L]A1/5/5 [L·L]/ 0/0 0",
                   " 3 | .   A   L·L A   .   |"),
        std::tuple("A,20,1\nあ,2,3", "5/5/1AあA1/5/5 あ/ 0/0 0", " 3 | .  A  あ A  .  |")}) {
    const std::string drawing = tiny_drawing(tiles, position);
    EXPECT_THAT(drawing, HasSubstr(row));
    for (const std::string_view line : split(drawing, "\n")) {
      const std::size_t edge = line.find_last_of("|+");
      if (edge == std::string_view::npos) continue;
      EXPECT_EQ(display_width(line.substr(0, edge + 1)), display_width(row)) << drawing;
    }
  }
}

TEST(ScrabbleText, AdviceFitsTheTurn) {
  EXPECT_THAT(test_type().advise(Hosted(Json::object()).state(0)),
              testing::AllOf(HasSubstr("\"play 8H WORD\""), HasSubstr("\"moves\"")));
  EXPECT_THAT(test_type().advise(Hosted(Json{{"hints", false}, {"board", "super"}}).state(0)),
              testing::AllOf(HasSubstr("\"play K11 WORD\""), Not(HasSubstr("\"moves\""))));
  Hosted hosted(last_tile_options());
  hosted.play("J8", "E");
  EXPECT_THAT(test_type().advise(hosted.state(1)), HasSubstr("FORE used the last tiles"));
}

TEST(ScrabbleText, TellsEachEvent) {
  Hosted hosted(from_row_8("15", "AEINRSZ/EFHORTT 0/0 0 cr 5pt;"));
  hosted.play("8H", "ZA");
  hosted.move({"challenge"});
  hosted.play("9I", "HE");
  hosted.move({"challenge"});
  hosted.move({"exchange", {{"tiles", "e"}}});
  std::string told;
  for (const Json& event : hosted.shown) told += test_type().tell_event(event).value_or("");
  EXPECT_EQ(
      told,
      "Ann played ZA at 8H for 22 points, making 22.\n"
      "Ann challenged ZA. It stands, and earns 5 more points.\n"
      "Ann played HE at 9I (with AH) for 18 points, making 18.\n"
      "Ann challenged HE. AH is not in the word list, so the play and its 18 points come off.\n"
      "Ann exchanged 1 tile.\n");
}

TEST(ScrabbleText, TellsEachReply) {
  Hosted hosted(from_row_8("6FOR6", "ADEGLS?/ 0/12 0"));
  const auto answer = [&](const Request& request) {
    return test_type().tell_reply(request.command, hosted.game->ask(0, request)().parsed()).value();
  };
  EXPECT_THAT(
      answer({"moves", {{"top", 1}}}),
      testing::MatchesRegex("  13  play 8G  ...GED +FORGED\n[0-9]+ in all; add offset=1 .*"));
  EXPECT_EQ(answer({"check", {{"words", {"za", "z\x1b"}}}}),
            "za is in the word list.\nz\uFFFD is not in the word list.\n");
  EXPECT_EQ(answer({"anagram", {{"letters", "tea"}}}), "ATE EAT ETA TEA\n");
  EXPECT_THAT(answer({"lexicons"}), HasSubstr("  es               5 words, spanish tiles\n"));

  const Request dry_run{"play", {{"at", "8j"}, {"word", "E"}, {"dry_run", true}}};
  EXPECT_EQ(test_type().tell_reply("play", hosted.move(dry_run)), "FORE at 8G would score 7.\n");
  EXPECT_THAT(test_type().tell_reply("play", hosted.play("8j", "E")).value(),
              testing::StartsWith("Your rack is now A "));
  EXPECT_EQ(test_type().tell_reply("place", {}), std::nullopt);
}

}  // namespace
}  // namespace gridhall::scrabble
