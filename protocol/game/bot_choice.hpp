#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "protocol/game/game_type.hpp"

namespace gridhall {

/// How long a search may think, and how that is measured.
struct Pace {
  using Time = std::chrono::milliseconds;

  static constexpr Time longest = std::chrono::hours(1);

  Time time{};
  /// Counted work in place of time: about as long, and the same on every machine.
  bool counted = false;
  /// Counted work stops at this time all the same.
  std::optional<Time> deadline;
  std::stop_token stop;
  /// One, if it is not set.
  Meter::Threads threads;

  /// Starts the clock, and returns `search(Budget)`.
  template <typename Search>
  auto run(const Search& search) const {
    Meter meter = start_meter();
    return search(Budget(meter, time.count() * work_per_ms));
  }

 private:
  Meter start_meter() const;
};

/// A built-in bot as people name it: `NAME`, `NAME:ms=200` or `NAME:work=200`.
struct BotChoice {
  /// In any letter case, with or without `bot:`. Refuses what the game does not offer.
  /// One that `is_seated` may also be a former bot of the game's.
  BotChoice(const GameType& game, std::string_view given, bool is_seated = false);

  /// Whether it thinks for a time, where others answer at once.
  bool searches() const { return pace.time.count() > 0; }

  /// With its settings, in lower case.
  std::string text;
  std::string name;
  Pace pace;
};

/// Whether a `BotChoice::text` is a bot at its default strength.
inline bool has_no_settings(std::string_view bot) {
  return bot.find(':') == std::string_view::npos;
}

}  // namespace gridhall
