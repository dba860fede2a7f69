#include "engine/scrabble/champion/champion.hpp"

#include <gmock/gmock.h>

#include "engine/scrabble/analysis.hpp"
#include "engine/scrabble/champion/inference.hpp"
#include "engine/scrabble/tactician/features.hpp"
#include "engine/scrabble/tactician/tactics.hpp"
#include "tests/engine/scrabble/table.hpp"

namespace gridhall::scrabble {
namespace {

constexpr Work short_think = 8 * work_per_ms;

Rules made_up_english() { return test_library().rules({.lexicon = "made_up"}); }

/// Self-play by `equity` until the bag is down to this size.
Game game_with_bag(int most_tiles, int seed, int seats = 2) {
  Game game(made_up_english(), seats, Seed::from_number(seed));
  while (game.to_move() && game.state().bag.size() > most_tiles) game.make(equity_bot(game.view()));
  return game;
}

Move champions_choice(const View& view, Work work = short_think) {
  Meter meter;
  Random random{Seed{}};
  return champion_move(view, random, {meter, work});
}

Analysis analysis_of(const View& view, const std::optional<Move>& played, Work work = short_think) {
  Meter meter;
  Random random{Seed{}};
  return analyse(view, played, 3, random, {meter, work});
}

TEST(WinModel, RisesWithTheLeadAndIsSurerNearTheEnd) {
  EXPECT_EQ(chance_of_winning(0, {0, 50 * one_point}), certain / 2);
  // One deviation of a normal distribution.
  EXPECT_EQ(chance_of_winning(50 * one_point, {0, 50 * one_point}) / 10'000, 84);
  Chance last = 0;
  for (Equity lead = -900 * one_point; lead < 900 * one_point; lead += 37) {
    const Chance chance = chance_of_winning(lead, prospect_with(40));
    ASSERT_GE(chance, last);
    ASSERT_LE(last = chance, certain);
  }
  const auto ahead_with = [](int bag) {
    return chance_of_winning(40 * one_point, prospect_with(bag));
  };
  EXPECT_GT(ahead_with(5), ahead_with(80));
  EXPECT_GT(ahead_with(80), ahead_with(180));
  EXPECT_EQ(chance_of_winning(1, {}), certain);
  EXPECT_EQ(chance_of_winning(0, {}), certain / 2);
}

TEST(WinModel, SharesTheChancesOutAtALargerTable) {
  constexpr Equity deviation = 60 * one_point;
  const auto chance = [](const std::vector<Equity>& leads) {
    return static_cast<double>(chance_of_beating_all(leads, deviation)) / certain;
  };
  EXPECT_NEAR(chance({0, 0}), 1.0 / 3, 0.005);
  EXPECT_NEAR(chance({0, 0, 0}), 1.0 / 4, 0.005);
  // Scores of 50, 20 and 0.
  EXPECT_NEAR(chance({3000, 5000}) + chance({-3000, 2000}) + chance({-5000, -2000}), 1, 0.02);
  // Someone far behind makes no difference.
  EXPECT_NEAR(chance({3000, 90'000}), chance({3000}), 0.015);
  EXPECT_EQ(chance_of_beating_all(std::vector<Equity>{1, 1}, 0), certain);
  EXPECT_EQ(chance_of_beating_all(std::vector<Equity>{9000, -1}, 0), 0);
}

TEST(Guesses, DealExactlyTheUnseenTiles) {
  for (const auto& [bag, seats] : {std::pair(80, 2), {40, 3}, {0, 4}}) {
    const View view = game_with_bag(bag, 1, seats).view();
    Meter meter;
    Random random{Seed{}};
    Guesser guesser(view, random, {meter, short_think});
    for (int round = 0; round < 50; ++round) {
      const Guess guess = guesser.next();
      TileCounts counts{};
      for (int seat = 0; seat < seats - 1; ++seat) {
        EXPECT_EQ(guess.racks[seat].size(), view.opponents[seat].tiles);
        for (const Tile tile : guess.racks[seat]) ++counts[tile];
      }
      for (const Tile tile : guess.bag) ++counts[tile];
      EXPECT_EQ(counts, unseen_tiles(view));
    }
  }
}

TEST(Guesses, GiveTheMoverEachTileEquallyOften) {
  const View view = game_with_bag(40, 1).view();
  Meter meter;
  Random random{Seed{}};
  Guesser guesser(view, random, {meter, 0});
  TileCounts first_drawn{};
  for (int round = 0; round < view.bag_size + rack_size; ++round) {
    ++first_drawn[guesser.next().bag.back()];
  }
  EXPECT_EQ(first_drawn, unseen_tiles(view));
}

TEST(Guesses, KeepOnlyLeavesThatLeftLittleBetterToDo) {
  Game game = game_with_bag(50, 1);
  View before = game.view();
  const Play play = std::get<Play>(equity_bot(before));
  ASSERT_LT(play.placed(), rack_size);
  game.make(play);
  std::vector<Tile> unseen;
  for (Tile tile = 0; const int count : unseen_tiles(game.view())) {
    unseen.insert(unseen.end(), count, tile++);
  }
  Meter meter;
  Random random{Seed{}};
  const std::vector<Rack> leaves = likely_leaves(game.view(), unseen, random, {meter, short_think});
  ASSERT_GT(leaves.size(), 10U);
  for (const Rack& leave : leaves) {
    before.rack = play.used();
    before.rack.add(leave);
    ASSERT_TRUE(before.rack.full());
    const Equity played = equity_valuation(before).of(play, before.rack);
    EXPECT_LT(best_moves(before).front().equity - played, 12 * one_point);
  }
}

TEST(Guesses, FavourRacksThatExplainTheLastPlay) {
  Library library;
  library.add_lexicon("two", lexicon_of("ZA ZAK", alphabet_of("english")));
  // Whoever opens with ZA holds no K, or they would have played ZAK.
  Table table(with_row_8("15", "ZAVVWWC/BBDDGGM 0/0 0"), library);
  table.play("8H", "ZA");
  const Tile k = alphabet_of("english").find("K").value();
  const auto racks_with_k = [&](Work work) {
    Meter meter;
    Random random{Seed{}};
    Guesser guesser(table.game.view(), random, {meter, work});
    int racks = 0;
    for (int round = 0; round < 2000; ++round) racks += guesser.next().racks[0].count(k);
    return racks;
  };
  EXPECT_LT(racks_with_k(20 * work_per_ms), racks_with_k(0) / 2);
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
    const std::vector<std::string>& names = tactician::feature_names();
    Tactics tactics;
    tactics.by_case[Tactics::case_of(view)]
        .gain[std::ranges::find(names, "any_bag.kept") - names.begin()] = weight;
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

TEST(Race, FindsTheMoveThatWinsWhateverItsEquitySays) {
  const View view = game_with_bag(40, 2).view();
  const ValuedMove best = best_moves(view).front();
  Play jackpot = std::get<Play>(best.move);
  jackpot.score += 100;
  Meter meter;
  Random random{Seed{}};
  const std::vector<Contender> ranked =
      race(view, {best, {Pass{}, 0}, {jackpot, best.equity + 100 * one_point}}, {}, random,
           {meter, 1'000 * work_per_ms});
  EXPECT_EQ(ranked.front().move.move, Move(jackpot));
  EXPECT_GT(ranked[0].outcome.chance, ranked[1].outcome.chance);
  // So clear a lead needs few samples.
  EXPECT_LT(meter.used(), 20 * work_per_ms);
}

TEST(Playout, ADearTrialAddsWhatTheQuickOneLeavesOut) {
  const View view = game_with_bag(18, 2).view();
  ASSERT_GT(view.bag_size, rack_size);
  const Playout playout(view, best_moves(view).front());
  Meter meter;
  const Budget budget(meter, 0);
  Random random{Seed{}};
  Guesser guesser(view, random, budget);
  for (int round = 0; round < 10; ++round) {
    const Guess guess = guesser.next();
    const Outcome sum = playout.run(guess, 0, budget) + playout.change_by_finishing(guess, budget);
    EXPECT_EQ(sum.worth(), playout.run(guess, view.bag_size + 1, budget).worth());
  }
}

TEST(Race, WithOneTileInTheBagEndsAtTheSolversChance) {
  // The mover draws the last tile, so each unseen tile gives an open endgame.
  Game game = game_with_bag(1, 0);
  for (int seed = 1; game.state().bag.size() != 1; ++seed) game = game_with_bag(1, seed);
  View view = game.view();
  view.last_play.reset();
  const ValuedMove move = best_moves(view).front();
  const Play& play = std::get<Play>(move.move);
  Endgame endgame{view.board, view.checks};
  endgame.board.place(play);
  endgame.checks.update(play, endgame.board, view.rules);

  Meter meter;
  std::vector<int> gains;
  for (Tile drawn = 0; const int count : unseen_tiles(view)) {
    if (count > 0) {
      View dealt = view;
      dealt.board = endgame.board;
      dealt.rack = view.rack.without(play.used());
      dealt.rack.add(drawn);
      endgame.rack = other_rack(dealt);
      endgame.other_rack = dealt.rack;
      const Solution solution = solve_endgame(endgame, view.rules, {meter, 20 * work_per_ms});
      gains.insert(gains.end(), count, play.score - solution.value);
    }
    ++drawn;
  }
  // A score at which the draw decides the game.
  std::ranges::sort(gains);
  view.score = view.opponents.front().score - gains[gains.size() / 2];
  Chance solved = 0;
  for (const int gain : gains) {
    solved +=
        chance_of_winning((gain - gains[gains.size() / 2]) * one_point, {}) / std::ssize(gains);
  }
  Random random{Seed{}};
  const Chance raced =
      race(view, {move}, {1}, random, {meter, 800 * work_per_ms}).front().outcome.chance;
  EXPECT_LT(std::abs(raced - solved), certain / 25) << raced << " against " << solved;
}

TEST(Analysis, RatesTheMovePlayedEvenIfItIsNotListed) {
  const View view = game_with_bag(40, 3).view();
  const Analysis analysis = analysis_of(view, Pass{});
  ASSERT_EQ(analysis.best.size(), 3U);
  EXPECT_EQ(analysis.top_equity,
            std::max(best_moves(view).front().equity, analysis.played->equity));
  EXPECT_EQ(analysis.played->move, Move(Pass{}));
  EXPECT_GE(analysis.best[0].win, analysis.best[1].win);
  EXPECT_GE(analysis.best[0].win, analysis.played->win);
}

TEST(Analysis, AChanceOfWinningIsOfBeatingEveryone) {
  View view = game_with_bag(40, 3, 3).view();
  const auto chance_against = [&](int next, int last) {
    view.opponents[0].score = view.score + next;
    view.opponents[1].score = view.score + last;
    return analysis_of(view, std::nullopt).best.front().win;
  };
  EXPECT_GT(chance_against(-200, -200), certain / 10 * 9);
  EXPECT_LT(chance_against(-200, 200), certain / 10);
  EXPECT_LT(chance_against(200, -200), certain / 10);
}

TEST(Analysis, GoingOutAtATableOfThreeCountsBothRacks) {
  // FORE for 7 and the 20 points of the Q and the Z, of which each other player loses 10.
  const auto chance_against = [](int score) {
    const Table table("15/15/15/15/15/15/15/6FOR6/6A8/6A8/6I8/6I8/6N8/6N8/2SSUUVT7 E/Q/Z 100/0/" +
                          std::to_string(score) + " 0 ld few;",
                      short_bag_library());
    return analysis_of(table.game.view(), std::nullopt).best.front().win;
  };
  EXPECT_EQ(chance_against(136), certain);
  EXPECT_EQ(chance_against(138), 0);
}

TEST(Analysis, GoingOutToASureLossHasNoChanceThoughAnotherWayOutWins) {
  // FORE wins by a point, and OE scores five less.
  const Table table(
      "2SSUUVT7/6N8/6N8/6I8/6I8/6A8/6A8/6FOR6/15/15/15/15/15/15/15 E/Q/Z 100/0/136 0 ld few;",
      short_bag_library());
  const Analysis analysis = analysis_of(table.game.view(), std::nullopt);
  ASSERT_EQ(analysis.best.size(), 2);
  EXPECT_EQ(analysis.best[0].win, certain);
  EXPECT_EQ(analysis.best[1].win, 0);
}

TEST(Analysis, SolvesAnEndgame) {
  const Analysis analysis = analysis_of(last_tile_table().game.view(), Pass{});
  EXPECT_TRUE(analysis.exact);
  // FORE for 7, and twice the Q and the Z.
  EXPECT_EQ(analysis.best.front().equity, 47 * one_point);
  EXPECT_EQ(analysis.best.front().win, certain);
  EXPECT_LT(analysis.played->equity, 47 * one_point);
}

}  // namespace
}  // namespace gridhall::scrabble
