#include "engine/scrabble/tactician/training.hpp"

#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

#include "engine/scrabble/tactician/features.hpp"
#include "engine/scrabble/tactician/lessons.hpp"
#include "engine/threads.hpp"

namespace gridhall::scrabble {
namespace {

using tactician::Regression;

constexpr std::array players_by_game{2, 2, 3, 4, 2, 2, 2, 2, 2, 2, 2, 2};

/// One column of each case, and how many samples it takes to move its weights.
struct Column {
  Tactics::Weights Tactics::Forecasts::*weights;
  double caution;
};

/// One round of self-play, which fits two columns.
struct Course {
  std::array<Column, Regression::targets> columns;
  /// For each game that was asked for.
  int games;
  bool tries_candidates;
};

constexpr std::array<Column, Regression::targets> position_columns{
    {{&Tactics::Forecasts::edge, 400}, {&Tactics::Forecasts::variance, 400}}};

/// Each learns from the appraisals of the one before. The samples of the risk are the noisiest.
constexpr std::array<Course, 3> courses{
    {{position_columns, 3, false},
     {position_columns, 9, false},
     {{{{&Tactics::Forecasts::gain, 400}, {&Tactics::Forecasts::risk, 5000}}}, 1, true}}};

std::vector<Regression> play_course(const Course& course, const Rules& rules, std::int64_t games,
                                    const Seed& seed, int threads,
                                    const std::function<void()>& on_game) {
  const Regression blank_slate(tactician::feature_names().size());
  std::vector<Regression> by_case(Tactics::cases, blank_slate);
  std::atomic<std::int64_t> next = 0;
  std::mutex mutex;
  run_on_threads(std::min<std::int64_t>(threads, games), [&] {
    std::vector<Regression> own(Tactics::cases, blank_slate);
    for (std::int64_t number = next++; number < games; number = next++) {
      const int seated = players_by_game[number % players_by_game.size()];
      const bool has_room = rules.tiles->total() > seated * rack_size;
      const Game game(rules, has_room ? seated : min_players, seed.derive("game", number));
      Random random(seed.derive("deals", number));
      course.tries_candidates ? learn_from_candidates(game, random, own)
                              : learn_from_positions(game, own);
      const std::scoped_lock lock(mutex);
      on_game();
    }
    const std::scoped_lock lock(mutex);
    for (std::size_t number = 0; number < own.size(); ++number) by_case[number].add(own[number]);
  });
  return by_case;
}

/// Cases that are alike enough to lend each other samples.
std::pair<bool, bool> family_of(int number) {
  return {number < stage_count, static_cast<Stage>(number % stage_count) == Stage::endgame};
}

Tactics::Weights rounded(const std::vector<double>& weights) {
  constexpr double most = Tactics::max_weight;
  Tactics::Weights whole;
  whole.reserve(weights.size());
  for (const double weight : weights) {
    whole.push_back(
        static_cast<std::int32_t>(std::lround(std::clamp(weight * Tactics::divisor, -most, most))));
  }
  return whole;
}

/// A case starts from the weights of its whole family.
void fit_columns(const Course& course, const std::vector<Regression>& by_case, Tactics& tactics) {
  std::map<std::pair<bool, bool>, Regression> families;
  for (int number = 0; number < Tactics::cases; ++number) {
    families.try_emplace(family_of(number), tactician::feature_names().size())
        .first->second.add(by_case[number]);
  }
  for (const auto& [family, samples] : families) {
    for (std::size_t target = 0; target < Regression::targets; ++target) {
      const Column& column = course.columns[target];
      const std::vector<double> prior = samples.solve(target, column.caution);
      for (int number = 0; number < Tactics::cases; ++number) {
        if (family_of(number) != family) continue;
        tactics.by_case[number].*column.weights =
            rounded(by_case[number].solve(target, 2 * column.caution, prior));
      }
    }
  }
}

}  // namespace

Tactics train_tactics(Rules rules, std::int64_t games, const Seed& seed, int threads,
                      const std::function<void(std::int64_t)>& on_progress) {
  rules.challenge = ChallengeRule::refuse_phonies;
  Tactics tactics;
  for (std::int64_t done = 0; const Course& course : courses) {
    rules.tactics = std::make_shared<Tactics>(tactics);
    std::int64_t played = 0;
    const auto on_game = [&] {
      ++played;
      if (on_progress) on_progress((done * games + played / course.games) / std::ssize(courses));
    };
    const Seed own_seed = seed.derive("tactics", done);
    fit_columns(course,
                play_course(course, rules, games * course.games, own_seed, threads, on_game),
                tactics);
    ++done;
  }
  return tactics;
}

}  // namespace gridhall::scrabble
