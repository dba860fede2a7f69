#pragma once

#include "server/core/contests/pairing/fixtures.hpp"

namespace gridhall::contest {

/// The next round of a Swiss for the `ranked` entrants, best first, out of all the `entrants`.
/// `rounds_left` counts this one. A table of one is a bye.
///
/// Byes go to the lowest ranked of those who have had fewest, and the rest sit with those nearest
/// in rank, as far as that leaves a way to play every round without a rematch. Failing that, there
/// are as few rematches as a bounded search can manage. The first move goes to whoever is most owed
/// it.
Round swiss_round(const std::vector<int>& ranked, int entrants, int seats, int rounds_left,
                  const std::vector<Fixture>& past);

/// The same, but first sits with second, third with fourth, and so on, whoever has met before. The
/// lowest ranked have the byes.
Round king_of_the_hill(const std::vector<int>& ranked, int entrants, int seats,
                       const std::vector<Fixture>& past);

}  // namespace gridhall::contest
