#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scrabble/view.hpp"

namespace gridhall::scrabble {

/// The parts of a game that are judged differently: the bag holds over 16 tiles, 8 to 16, 1 to 7,
/// or none.
enum class Stage { middle, late, pre_endgame, endgame };
inline constexpr int stage_count = 4;

Stage stage_of(const View& view);

/// `tactician`'s model. It has nothing of any one alphabet or board in it.
struct Tactics {
  /// A weight for each feature. Divided by `divisor`, their products add up to the forecast.
  using Weights = std::vector<std::int32_t>;
  static constexpr std::int64_t divisor = 10'240;
  static constexpr int max_weight = 100'000'000;
  static constexpr std::int64_t usual_variance = 10'000;

  static std::int64_t sum(const Weights& weights, std::span<const std::int32_t> features);

  struct Forecasts {
    /// What a move is worth beyond its equity, in the same units.
    Weights gain;
    /// What it adds to the variance of the final lead, in points squared.
    Weights risk;
    /// After a turn, what the rest of the game adds to its player's lead beyond the usual.
    Weights edge;
    /// How far the variance of that is over the usual, in parts of `usual_variance`.
    Weights variance;

    bool operator==(const Forecasts&) const = default;
  };

  /// One for each number of players and each stage.
  static constexpr int cases = (max_players - min_players + 1) * stage_count;
  static int case_of(const View& view);

  /// All weights are zero, which plays as `equity` and takes every position for a usual one.
  Tactics();

  std::array<Forecasts, cases> by_case;

  bool operator==(const Tactics&) const = default;
};

/// The rules' own if they have any, or else the built-in ones.
const Tactics& tactics_for(const Rules& rules);

/// CSV, with a row for each feature and a column for each forecast.
std::string write_tactics(const Tactics& tactics);
Tactics read_tactics(std::string_view text);

/// The contents of tactics.csv.
std::string_view built_in_tactics_text();

}  // namespace gridhall::scrabble
