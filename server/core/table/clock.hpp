#pragma once

#include <vector>

#include "engine/standing.hpp"
#include "protocol/json/json.hpp"
#include "server/time.hpp"

namespace gridhall {

/// A game's clocks, as arithmetic on time already used. It never looks at the time itself.
struct Clock {
  static constexpr int points_a_minute = 10;

  Duration per_move{};
  Duration total{};
  Duration increment{};
  std::chrono::minutes overtime{};
  /// By seat, when there is a total. Negative in overtime.
  std::vector<Duration> banks;

  struct Extra {
    /// All that a director has given.
    Duration granted{};
    /// With no total: how much more than `per_move` the next move may take, or less after a pause.
    Duration for_next_move{};
  };
  /// By seat; empty until a director steps in.
  std::vector<Extra> extras;

  /// From checked session options. Refuses a combination that makes no sense.
  static Clock from_options(const Json& options, int seats);
  /// The options that give this clock.
  Json options() const;

  bool runs() const { return per_move > Duration(0) || total > Duration(0); }
  Duration left(Seat seat) const {
    return banks.empty() ? per_move + extra(seat).for_next_move : banks[seat];
  }
  Extra extra(Seat seat) const { return seat < std::ssize(extras) ? extras[seat] : Extra(); }
  /// How long the seat may take over its next move before it loses.
  Duration allowance(Seat seat) const { return left(seat) + overtime; }

  /// Takes time off for a turn that ends, but never more than the allowance. Returns how much.
  Duration charge(Seat seat, Duration used);
  void credit(Seat seat, Duration time);
  /// Changes what is left, within a turn or before it.
  void adjust(Seat seat, Duration change);
  void grant(Seat seat, Duration time);

  /// The points that the seat's overtime costs.
  int penalty(Seat seat) const;
};

}  // namespace gridhall
