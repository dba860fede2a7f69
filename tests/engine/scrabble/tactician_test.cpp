#include "engine/scrabble/tactician/tactician.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/leaves/default_leaves.hpp"
#include "engine/scrabble/tactician/features.hpp"
#include "engine/scrabble/tactician/regression.hpp"
#include "engine/scrabble/tactician/training.hpp"
#include "engine/text.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble::tactician {
namespace {

std::size_t feature_number(const std::string& name) {
  const std::vector<std::string>& names = feature_names();
  return std::ranges::find(names, name) - names.begin();
}

/// Calls `visit` with each position of a game of `tactician` against itself.
template <typename Visit>
void each_view(const Rules& rules, int seats, Visit visit) {
  for (Game game(rules, seats, Seed::from_number(seats)); game.to_move();) {
    visit(game.view());
    game.make(tactician_bot(game.view()));
  }
}

TEST(Tactician, PlaysWholeGamesWithAnyTilesBoardAndSeats) {
  int own_choices = 0;
  for (const auto& [tiles, board, seats] : {std::tuple("english", "standard", 2),
                                            {"polish", "standard", 3},
                                            {"catalan", "corner", 2},
                                            {"english_super", "super", 4}}) {
    each_view(made_up_rules(tiles, board), seats,
              [&](const View& view) { own_choices += tactician_bot(view) != equity_bot(view); });
  }
  EXPECT_GT(own_choices, 10);
}

TEST(Tactician, WithNoWeightsIsEquity) {
  Rules rules = made_up_rules("english", "standard");
  rules.tactics = std::make_shared<Tactics>();
  each_view(rules, 2, [](const View& view) { EXPECT_EQ(tactician_bot(view), equity_bot(view)); });
}

TEST(Tactician, AMarginLeavesOutOnlyTheMovesFurtherBehind) {
  each_view(made_up_rules("english", "standard"), 2, [](const View& view) {
    std::vector<ValuedMove> near = best_moves(view, 8);
    const Equity least = near.front().equity - 4 * one_point;
    std::erase_if(near, [&](const ValuedMove& move) { return move.equity < least; });
    EXPECT_EQ(best_moves(view, 8, 4 * one_point), near);
  });
}

TEST(Tactician, ALeaderShunsRiskAndATrailerSeeksIt) {
  Tactics tactics;
  View view = Table(with_row_8("6FOR6", "AEHTUVV/ 0/0 0")).game.view();
  tactics.by_case[Tactics::case_of(view)].risk[feature_number("any_bag.kept")] = 1'000'000;
  view.rules.tactics = std::make_shared<Tactics>(tactics);
  const auto tiles_used_with_lead = [&](int lead) {
    view.score = lead;
    const Move move = tactician_bot(view);
    const auto* play = std::get_if<Play>(&move);
    return play ? play->placed() : std::get<Exchange>(move).tiles.size();
  };
  EXPECT_GT(tiles_used_with_lead(100), tiles_used_with_lead(-100));
}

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
        EXPECT_TRUE(before.after(*play, next.board, next.checks) == LaneMap(next, pool).now());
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

TEST(Regression, FindsTheWeightsWhateverEachGroupAdds) {
  Random random{Seed{}};
  Regression regression(2);
  for (int group = 0; group < 200; ++group) {
    const auto level = static_cast<std::int32_t>(random.below(50'000));
    std::vector<Regression::Sample> samples(3);
    for (auto& [features, results] : samples) {
      const auto one = level + static_cast<std::int32_t>(random.below(4000));
      features = {one, one + static_cast<std::int32_t>(random.below(4000))};
      results = {3 * features[0] - 2 * features[1] + 9 * level, features[1]};
    }
    regression.add_group(samples);
  }
  using testing::DoubleNear;
  EXPECT_THAT(regression.solve(0, 0.01),
              testing::ElementsAre(DoubleNear(3, 0.01), DoubleNear(-2, 0.01)));
  EXPECT_THAT(regression.solve(1, 0.01),
              testing::ElementsAre(DoubleNear(0, 0.01), DoubleNear(1, 0.01)));
}

TEST(TacticsTraining, RepeatsFromItsSeedOnAnyNumberOfThreads) {
  const Rules rules = made_up_rules("english", "corner");
  const Tactics tactics = train_tactics(rules, 4, Seed::from_number(1), 3);
  EXPECT_TRUE(tactics == train_tactics(rules, 4, Seed::from_number(1), 1));
  EXPECT_FALSE(tactics == train_tactics(rules, 4, Seed::from_number(2)));
}

TEST(TacticsFile, ReadsTheSameHoweverItWasSaved) {
  const std::string_view clean = built_in_tactics_text();
  const Tactics tactics = read_tactics(clean);
  EXPECT_EQ(write_tactics(tactics), clean);
  std::string saved = "\xEF\xBB\xBFMy model\r\n\r\n\"";
  for (const char symbol : clean) {
    saved += symbol == ',' ? "\";\"" : symbol == '\n' ? "\"\r\n\"" : std::string(1, symbol);
  }
  EXPECT_TRUE(read_tactics(saved + '"') == tactics);

  std::string spaced(clean);
  spaced.insert(spaced.size() - 1, ".00e+00");
  std::ranges::replace(spaced, ',', ' ');
  EXPECT_TRUE(read_tactics(spaced) == tactics);
}

TEST(TacticsFile, FindsItsColumnsByTheirHeadings) {
  std::string saved;
  for (const std::string_view line : split(built_in_tactics_text(), "\n")) {
    std::vector<std::string_view> cells = split(line, ",");
    std::ranges::reverse(cells);
    cells.insert(cells.begin() + 3, saved.empty() ? "notes" : "\"so, so\nand more\"");
    saved += fmt::format(",{},7\n", fmt::join(cells, ","));
  }
  EXPECT_TRUE(read_tactics(saved) == read_tactics(built_in_tactics_text()));
}

TEST(TacticsFile, FaultsNameTheirCause) {
  const std::string whole = write_tactics({});
  const std::string heading = whole.substr(0, whole.find('\n') + 1);
  const std::string last_row = whole.substr(whole.rfind('\n', whole.size() - 2) + 1);
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tiles,term\nA,1\n", "lacks the heading"},
           {heading, "no row for the feature lanes.1.over.0"},
           {heading + "luck,1\n", "row 2: there is no feature \"luck\""},
           {heading + "hooks,1\n", "the middle_2_risk of hooks must be a whole number"},
           {"feature,middle_2_gain\n", "no column middle_2_risk"},
           {"late_3_gain," + whole, "more than one column late_3_gain"},
           {whole + last_row, "has weights already"},
           {whole.substr(0, whole.size() - 1) + ".5", "not \"0.5\""}}) {
    EXPECT_THAT(verdict_on([file = text] { read_tactics(file); }), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace gridhall::scrabble::tactician
