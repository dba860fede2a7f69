#include "engine/scrabble/champion/champion.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/tactician/tactics.hpp"
#include "tests/engine/scrabble/self_play.hpp"

namespace gridhall::scrabble {
namespace {

Move champions_choice(const View& view, Work work = short_think) {
  Meter meter;
  Random random{Seed{}};
  return champion_move(view, random, {meter, work});
}

TEST(Champion, MakesLegalMovesThatRepeatAndKeepsToItsBudget) {
  for (const int seats : {2, 3, 4}) {
    for (const int bag : {86, 40, 12, 6, 2, 0}) {
      SCOPED_TRACE(testing::Message() << seats << " seats, bag " << bag);
      Game game = game_with_bag(bag, bag + 1, seats);
      if (!game.to_move()) continue;
      Meter meter;
      Random random{Seed{}};
      const Move move = champion_move(game.view(), random, {meter, short_think});
      EXPECT_LE(meter.used(), short_think);
      EXPECT_EQ(move, champions_choice(game.view()));
      EXPECT_NO_THROW(game.make(move));
    }
  }
}

TEST(Champion, ChargesForListingEveryPlayOfARackOfBlanks) {
  const auto work_with = [](const char* tiles) {
    return work_for_best_move(read_rack(tiles, made_up_english().alphabet()));
  };
  EXPECT_EQ(work_with("AEINR??"), work_with("AEINRST"));
  EXPECT_GT(work_with("AEIN???"), work_per_ms);
  EXPECT_GT(work_with("???????"), 10 * work_with("AEIN???"));
}

TEST(Champion, PlaysWholeGamesWithAnyTilesBoardAndSeats) {
  for (const auto& [tiles, board, seats] :
       {std::tuple("catalan", "corner", 2), {"english_super", "super", 4}}) {
    Game game(made_up_rules(tiles, board), seats, Seed::from_number(seats));
    int own_choices = 0;
    while (game.to_move()) {
      const Move move = champions_choice(game.view(), least_champion_work);
      own_choices += move != equity_bot(game.view());
      game.make(move);
    }
    EXPECT_GT(own_choices, 0) << tiles;
  }
}

TEST(Champion, StartsFromTheTacticsOfItsRules) {
  View view = game_with_bag(60, 2).view();
  const auto tiles_kept_with = [&](int weight) {
    Tactics tactics;
    tactics.by_case[Tactics::case_of(view)].gain[feature_number("any_bag.kept")] = weight;
    view.rules.tactics = std::make_shared<Tactics>(tactics);
    const auto kept = [](const Move& move) {
      const auto* play = std::get_if<Play>(&move);
      return rack_size - (play ? play->placed() : std::get<Exchange>(move).tiles.size());
    };
    return std::pair(kept(champions_choice(view)),
                     kept(analysis_of(view, std::nullopt).best.front().move));
  };
  const auto [played_by_hoarder, advised_by_hoarder] = tiles_kept_with(Tactics::max_weight);
  const auto [played_by_spender, advised_by_spender] = tiles_kept_with(-Tactics::max_weight);
  EXPECT_GT(played_by_hoarder, played_by_spender);
  EXPECT_GT(advised_by_hoarder, advised_by_spender);
}

TEST(Champion, IsTacticianWithNoTime) {
  for (int seed = 0; seed < 5; ++seed) {
    const View hurried = game_with_bag(40, seed).view();
    EXPECT_EQ(champions_choice(hurried, 0), tactician_bot(hurried));
  }
}

TEST(Champion, CountedWorkFindsTheSameOnAnyNumberOfThreads) {
  for (const auto& [bag, seats] : {std::pair(40, 2), {3, 2}, {12, 3}}) {
    const View view = game_with_bag(bag, 4, seats).view();
    const auto found_on = [&](int threads) {
      Meter meter({}, {}, {}, [threads] { return threads; });
      Random random{Seed{}};
      std::vector<std::int64_t> figures;
      for (const Contender& each : simulate(view, 3, {}, random, {meter, 40 * work_per_ms})) {
        figures.insert(figures.end(), {each.move.equity, each.outcome.chance, each.outcome.lead});
      }
      figures.push_back(meter.used());
      return figures;
    };
    EXPECT_EQ(found_on(1), found_on(3)) << bag;
  }
}

TEST(Champion, StopsWhenItIsToldTo) {
  const std::stop_source stop;
  stop.request_stop();
  Meter meter({}, stop.get_token());
  Random random{Seed{}};
  champion_move(game_with_bag(40, 1).view(), random, {meter, 1'000'000 * work_per_ms});
  EXPECT_EQ(meter.used(), 0);
}

}  // namespace
}  // namespace gridhall::scrabble
