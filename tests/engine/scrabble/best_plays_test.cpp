#include "engine/scrabble/search/best_plays.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/tile_set_file.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

/// Compares the two searches along one game, and returns how many plays they agreed on.
std::size_t compare_searches(const Rules& rules, std::uint64_t seed) {
  std::size_t agreed = 0;
  Game game(rules, 2, Seed::from_number(seed));
  for (int turn = 0; game.to_move(); ++turn) {
    View view = game.view();
    // Blanks are too rare to leave to the bag. Short racks keep full generation quick.
    if (turn % 5 == 4) {
      view.rack = Rack(std::span(view.rack).first(std::min(2, view.rack.size())));
      for (int blanks = 0; blanks <= turn / 5 % 2; ++blanks) view.rack.add(blank);
    }
    const Valuation valuation = turn % 4 == 3 ? Valuation{} : equity_valuation(view);
    const Wanted wanted{turn % 3 == 0 ? 1U : 12U, turn % 7 == 6 ? 12 * one_point : no_equity};
    const auto found = best_plays(view.board, view.checks, view.rack, rules, valuation, wanted);
    EXPECT_TRUE(found ==
                best_of_all_plays(view.board, view.checks, view.rack, rules, valuation, wanted))
        << write_cgp(game.position(), rules) << " with " << rules.alphabet().spell_tiles(view.rack);
    agreed += found.size();
    game.make(equity_bot(game.view()));
  }
  return agreed;
}

TEST(BestPlays, EqualFullGenerationForEveryTileSetAndBoard) {
  std::uint64_t seed = 0;
  for (const Named<TileSet>& tiles : test_library().tile_sets()) {
    for (const char* board : {"standard", "super", "corner"}) {
      EXPECT_GT(compare_searches(made_up_rules(tiles.name, board), ++seed), 0) << tiles.name;
    }
  }
}

TEST(BestPlays, EqualFullGenerationAtTheLimitsOfScoring) {
  Library library;
  library.add_tile_set("dear", read_tile_set("?,3,50\nA,20,50\nB,20,0\nC,9,17\nD,9,1"));
  library.add_layout("rich", Layout(std::vector<std::string>(9, "~^~=~\"~^~"), {4, 4}));
  library.add_lexicon("words", made_up_lexicon(*library.tile_set("dear"), 150), "dear");
  for (const int bonus : {0, Rules::max_bingo_bonus}) {
    EXPECT_GT(compare_searches(library.rules({.board = "rich", .bingo_bonus = bonus}), bonus), 20);
  }
}

// The graph and the search both have a shorter form for up to 31 letters.
TEST(BestPlays, EqualFullGenerationForShortAndLongAlphabets) {
  for (const int letters : {2, 31, 32, max_letters}) {
    std::string text = "?,2,0\n";
    for (int letter = 0; letter < letters; ++letter) {
      text += fmt::format("{}{},{},{}\n", static_cast<char>('A' + letter / 8),
                          static_cast<char>('S' + letter % 8), 1 + 80 / letters, letter % 11);
    }
    Library library;
    library.add_tile_set("pairs", read_tile_set(text));
    library.add_lexicon("words", made_up_lexicon(*library.tile_set("pairs"), letters * letters),
                        "pairs");
    const Rules rules = library.rules({.board = "super"});
    EXPECT_GT(compare_searches(rules, 1) + compare_searches(rules, 2), 50) << letters;
  }
}

TEST(BestPlays, EqualFullGenerationForEverySizeOfRack) {
  const Rules rules = made_up_rules("english", "standard");
  std::size_t agreed = 0;
  for (Game game(rules, 2, Seed::from_number(1)); game.to_move();
       game.make(equity_bot(game.view()))) {
    for (View view = game.view();; view.rack.remove(view.rack.begin()[view.rack.size() / 2])) {
      const Valuation valuation = equity_valuation(view);
      const Wanted wanted{.count = 8, .margin = 7 * one_point};
      const auto found = best_plays(view.board, view.checks, view.rack, rules, valuation, wanted);
      EXPECT_TRUE(found ==
                  best_of_all_plays(view.board, view.checks, view.rack, rules, valuation, wanted))
          << write_cgp(game.position(), rules) << " with "
          << rules.alphabet().spell_tiles(view.rack);
      agreed += found.size();
      if (view.rack.empty()) break;
    }
  }
  EXPECT_GT(agreed, 200);
}

TEST(BestPlays, ListEveryPlayOnceGivenRoomEvenAroundAPhony) {
  for (const char* rack : {"AEINRST", "AAEET?", "ET??", "E???"}) {
    const Table table("15/15/15/15/15/15/8VVW4/5QFOR1E4/15/15/15/15/15/15/15 " + std::string(rack) +
                      "/ 0/0 0 lex made_up; ld english_super;");
    const View view = table.game.view();
    const Wanted all{1'000'000};
    const auto found = best_plays(view.board, view.checks, view.rack, view.rules, {}, all);
    EXPECT_GT(found.size(), 50) << rack;
    EXPECT_TRUE(found == best_of_all_plays(view.board, view.checks, view.rack, view.rules, {}, all))
        << rack;
  }
}

TEST(BestPlays, APlayExactlyAtTheFloorCounts) {
  const View view = Table(with_row_8("15", "AEINRST/ 0/0 0")).game.view();
  const auto count_from = [&](Equity floor) {
    return best_plays(view.board, view.checks, view.rack, view.rules, {}, {1, floor}).size();
  };
  EXPECT_EQ(count_from(66 * one_point), 1);
  EXPECT_EQ(count_from(66 * one_point + 1), 0);
}

}  // namespace
}  // namespace gridhall::scrabble
