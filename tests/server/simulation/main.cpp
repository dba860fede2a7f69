#include <fmt/format.h>

#include <cstdlib>
#include <string>

#include "tests/server/simulation/simulation.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: simulate FIRST_SEED COUNT\n", stderr);
    return EXIT_FAILURE;
  }
  const std::uint64_t first = std::strtoull(argv[1], nullptr, 10);
  const std::uint64_t count = std::strtoull(argv[2], nullptr, 10);
  gridhall::simulation::Totals totals;
  int failures = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    try {
      simulate(seed, totals);
    } catch (const std::exception& failure) {
      ++failures;
      std::fprintf(stderr, "seed %s: %s\n", std::to_string(seed).c_str(), failure.what());
    }
  }
  std::puts(fmt::format("{} seeds, {} failed: {} sessions, {} moves, {} crashes, {} failed writes, "
                        "{} disconnects, {} stalls",
                        count, failures, totals.sessions, totals.moves, totals.crashes,
                        totals.failed_writes, totals.disconnects, totals.stalls)
                .c_str());
  return failures == 0 && totals.moves > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
