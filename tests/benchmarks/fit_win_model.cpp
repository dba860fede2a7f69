// Fits the champion's win model from self-play, and checks the built-in one. See docs/champion.md.

#include <fmt/format.h>
#include <sodium.h>

#include <cmath>
#include <map>

#include "engine/scrabble/champion/win_model.hpp"
#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/library_files.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/words/default_words.hpp"

namespace gridhall::scrabble {
namespace {

/// The start of a turn, for the player to move.
struct Sample {
  Seat seat = 0;
  int bag_size = 0;
  Equity lead = 0;
  Equity final_lead = 0;
};

std::vector<Sample> samples_of_game(const Rules& rules, const Seed& seed) {
  Game game(rules, 2, seed);
  const auto score_lead = [&](Seat seat) {
    return (game.state().players[seat].score - game.state().players[1 - seat].score) * one_point;
  };
  std::vector<Sample> samples;
  std::array<Equity, 2> leaves{};
  while (const std::optional<Seat> seat = game.to_move()) {
    const View view = game.view();
    if (samples.empty() || samples.back().bag_size > 0) {
      samples.push_back(
          {*seat, view.bag_size, score_lead(*seat) + leaves[*seat] - leaves[1 - *seat]});
    }
    const auto [move, equity] = best_moves(view).front();
    const auto* play = std::get_if<Play>(&move);
    leaves[*seat] = equity - (play ? play->score * one_point : 0);
    game.make(move);
  }
  for (Sample& sample : samples) sample.final_lead = score_lead(sample.seat);
  return samples;
}

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  double mean() const { return sum / count; }
  double deviation() const { return std::sqrt(squares / count - mean() * mean()); }
};

void print_table(const std::vector<Sample>& samples) {
  std::vector<Moments> by_bag(samples.front().bag_size + 1);
  for (const Sample& sample : samples) {
    // Neighbours are pooled against noise, but not near the end, where each tile matters.
    const int reach = sample.bag_size / 16;
    const int last = std::min<int>(sample.bag_size + reach, samples.front().bag_size);
    for (int bag = sample.bag_size - reach; bag <= last; ++bag) {
      by_bag[bag].add(static_cast<double>(sample.final_lead - sample.lead));
    }
  }
  for (const Moments& gain : by_bag)
    fmt::print("{{{:.0f}, {:.0f}}}, ", gain.mean(), gain.deviation());
  fmt::print("\n");
}

void print_calibration(const std::vector<Sample>& samples) {
  std::map<Chance, std::pair<Moments, Moments>> by_tenth;
  for (const Sample& sample : samples) {
    const Chance chance = chance_of_winning(sample.lead, prospect_with(sample.bag_size));
    auto& [forecast, won] = by_tenth[std::min(chance, certain - 1) / (certain / 10)];
    forecast.add(100.0 * static_cast<double>(chance) / certain);
    won.add(100.0 * static_cast<double>(chance_of_winning(sample.final_lead, {})) / certain);
  }
  for (const auto& [tenth, rates] : by_tenth) {
    fmt::print("forecast {:5.1f}%  won {:5.1f}%  of {:.0f}\n", rates.first.mean(),
               rates.second.mean(), rates.first.count);
  }
}

void fit(const std::vector<std::string_view>& arguments) {
  constexpr int most = 10'000'000;
  if (sodium_init() < 0) reject("libsodium could not start");
  const std::optional<int> games =
      arguments.size() == 2 ? read_integer(arguments[0], 100, most) : std::nullopt;
  const std::optional<int> seed = games ? read_integer(arguments[1], 0, most) : std::nullopt;
  if (!seed) reject("usage: fit_win_model GAMES SEED, with at least 100 games");
  const LexiconFile words{.name = "words", .text = default_words()};
  const Rules rules = load_library({{words}}, [](const std::string& /*skipped*/) {}).rules();
  std::vector<Sample> samples;
  for (int game = 0; game < *games; ++game) {
    std::ranges::copy(samples_of_game(rules, Seed::from_number(*seed).derive("game", game)),
                      std::back_inserter(samples));
  }
  print_table(samples);
  print_calibration(samples);
}

}  // namespace
}  // namespace gridhall::scrabble

int main(int argc, char** argv) {
  try {
    gridhall::scrabble::fit({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return EXIT_FAILURE;
  }
}
