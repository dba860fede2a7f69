#include "server/cli/match.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <future>
#include <mutex>

#include "engine/refusal.hpp"

namespace gridhall::cli {
namespace {

/// Which bot has each seat.
using Table = std::array<std::size_t, 2>;

/// One round: every two bots, both ways round.
std::vector<Table> round_of_tables(std::size_t bots) {
  std::vector<Table> tables;
  for (std::size_t first = 0; first < bots; ++first) {
    for (std::size_t second = first + 1; second < bots; ++second) {
      tables.push_back({first, second});
      tables.push_back({second, first});
    }
  }
  return tables;
}

std::vector<Standing> play_out(const GameType& type, const Match& match, const Table& table,
                               const Seed& seed) {
  const std::unique_ptr<Game> game = type.create(match.options, 2, seed);
  for (std::uint64_t turn = 0; const std::optional<Seat> seat = game->to_move(); ++turn) {
    game->move(*seat, game->think(match.bots[table[*seat]], seed.derive("bot", turn), false)());
  }
  return game->standings();
}

void add_result(std::vector<Tally>& tallies, const Table& table,
                const std::vector<Standing>& standings) {
  const std::vector<Seat> best = winners(standings);
  for (const Seat seat : {0, 1}) {
    Tally& tally = tallies[table[seat]];
    ++(best.size() != 1 ? tally.draws : best.front() == seat ? tally.wins : tally.losses);
    tally.points += standings[seat].score;
  }
}

}  // namespace

std::vector<Tally> play_match(const GameType& type, const Match& match, int threads,
                              const std::function<void(std::int64_t)>& on_game) {
  const std::vector<Table> tables = round_of_tables(match.bots.size());
  if (match.games < std::ssize(tables) - 1) {
    throw Refusal(error::bad_request,
                  fmt::format("{} bots need {} games for each to meet the others both ways round",
                              match.bots.size(), tables.size()));
  }

  std::atomic<std::int64_t> next = 0;
  std::mutex results_mutex;
  std::vector<Tally> tallies(match.bots.size());
  std::int64_t finished = 0;

  const auto work = [&] {
    try {
      for (std::int64_t game = next++; game < match.games; game = next++) {
        const Table& table = tables[game % tables.size()];
        const auto standings = play_out(type, match, table, match.seed.derive("pair", game / 2));
        const std::scoped_lock lock(results_mutex);
        add_result(tallies, table, standings);
        on_game(++finished);
      }
    } catch (...) {
      next = match.games;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<std::int64_t>(threads, match.games));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return tallies;
}

}  // namespace gridhall::cli
