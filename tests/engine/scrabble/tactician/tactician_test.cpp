#include "engine/scrabble/tactician/tactician.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/tactician/tactics.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble::tactician {
namespace {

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

}  // namespace
}  // namespace gridhall::scrabble::tactician
