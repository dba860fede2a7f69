#pragma once

#include <optional>

#include "server/core/contests/pairing/fixtures.hpp"

// Laying fixtures out in rounds, and again while they have not begun.
namespace gridhall::contest {

/// What one table plays on one deal: a game, or if paired, one from each seat.
using Sitting = std::vector<Fixture>;

Sitting sitting_of(const Table& table, int legs);

/// The highest deal so far.
int last_deal(const std::vector<Fixture>& fixtures);

/// Appends every sitting's first game, then every second one, and so on. Their deals follow `deal`,
/// and the last is returned.
int lay_out(std::vector<Sitting> sittings, int round, int deal, std::vector<Fixture>& fixtures);

/// Removes the fixtures from `first` on, and returns them in order.
std::vector<Sitting> take_sittings(std::vector<Fixture>& fixtures, int first);

/// Fits more sittings into a schedule, in as few rounds as it can find. It may move the last few
/// hundred fixtures, but none before `first`, which begins a round, and none in or before a round
/// with a pinned one. Returns the first fixture that may have changed. The tables `brought_forward`
/// leave the schedule; if one is not among those that may move, nothing changes or is returned.
std::optional<int> reschedule(std::vector<Fixture>& fixtures, int first,
                              const std::vector<Sitting>& added, const Round& brought_forward = {});

/// What the last of the entrants has to play, if a round robin or a gauntlet was drawn without
/// them.
std::vector<Sitting> latecomers_sittings(const Plan& plan, int entrants);

}  // namespace gridhall::contest
