#pragma once

#include <cstdint>

namespace gridhall::simulation {

/// What runs went through, to show that they tried something.
struct Totals {
  std::int64_t sessions = 0;
  std::int64_t moves = 0;
  std::int64_t crashes = 0;
  std::int64_t failed_writes = 0;
  std::int64_t disconnects = 0;
  std::int64_t stalls = 0;
};

/// Plays one seed's storm of faults against the real core, lets it calm, and audits the outcome.
/// Throws at the first broken promise.
void simulate(std::uint64_t seed, Totals& totals);

}  // namespace gridhall::simulation
