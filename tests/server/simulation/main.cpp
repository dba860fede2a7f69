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
  fmt::print("{} seeds, {} with three nodes, {} failed\n", count, totals.clusters, failures);
  fmt::print(
      "{} sessions, {} moves, {} games from seeks, {} rated games, {} tournaments finished\n",
      totals.sessions, totals.moves, totals.games_from_seeks, totals.rated_games,
      totals.tournaments_finished);
  fmt::print("{} games from invitations, {} games called off\n", totals.games_from_invitations,
             totals.games_called_off);
  fmt::print("{} acts of directors, {} games paused\n", totals.acts, totals.games_paused);
  fmt::print("{} arenas, with {} games\n", totals.arenas, totals.arena_games);
  fmt::print(
      "{} crashes, {} pauses, {} splits, {} takeovers ({} as a new node's share), "
      "{} clocked turns in an outage\n",
      totals.crashes, totals.pauses, totals.splits, totals.takeovers, totals.handovers,
      totals.turns_interrupted);
  fmt::print("{} lost messages, {} failed writes, {} disconnects, {} stalls\n",
             totals.lost_messages, totals.failed_writes, totals.disconnects, totals.stalls);
  fmt::print("digest {:016x}\n", totals.digest);
  return failures == 0 && totals.moves > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
