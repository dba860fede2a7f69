#include "engine/scrabble/leaves/training.hpp"

#include <atomic>
#include <mutex>

#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/threads.hpp"

namespace gridhall::scrabble {
namespace {

constexpr int racks_per_board = 16;

/// By group size: how many samples it takes to trust a term halfway. Larger groups have smaller
/// true terms, so the same noise matters more.
constexpr std::array<std::int64_t, Leaves::max_group + 1> samples_for_half_trust{0, 10, 60, 300};

/// The racks that held one group. Sums of integers come out the same in any order of games.
struct Evidence {
  std::int64_t racks = 0;
  /// How far their best moves were above those of the other racks on the same board.
  Equity surplus = 0;
};

Rack random_rack(std::vector<Tile>& pool, Random& random) {
  for (std::uint32_t i = 0; i < rack_size; ++i) {
    std::swap(pool[i], pool[i + random.below(static_cast<std::uint32_t>(pool.size()) - i)]);
  }
  return Rack(std::span(pool).first(rack_size));
}

/// The racks are random, not the players' own: in a random rack, what comes with a group of tiles
/// is a fair draw, just as it is after that group is kept.
void try_racks(View view, Random& random, std::vector<Evidence>& evidence) {
  std::vector<Tile> pool = remaining_tiles({view.board}, *view.rules.tiles);
  std::array<std::pair<Rack, Equity>, racks_per_board> trials;
  Equity total = 0;
  for (auto& [rack, equity] : trials) {
    view.rack = rack = random_rack(pool, random);
    total += equity = best_moves(view).front().equity;
  }
  for (const auto& [rack, equity] : trials) {
    const Equity surplus = equity - (total - equity) / (racks_per_board - 1);
    for (const std::uint32_t number : view.rules.leaves->numbers_in(rack)) {
      ++evidence[number].racks;
      evidence[number].surplus += surplus;
    }
  }
}

void learn_from_game(const Rules& rules, const Seed& seed, std::vector<Evidence>& evidence) {
  Random random(seed.derive("racks", 0));
  for (Game game(rules, min_players, seed); game.to_move() && !game.state().bag.empty();) {
    const View view = game.view();
    try_racks(view, random, evidence);
    game.make(equity_bot(view));
  }
}

/// A group's term is its racks' mean surplus, less what the smaller groups in it explain.
Leaves fit_terms(const std::vector<Evidence>& evidence, int alphabet_size) {
  Leaves leaves(alphabet_size);
  for (const Rack& group : leaves.groups()) {
    const std::size_t number = leaves.number_of(group);
    const auto [racks, surplus] = evidence[number];
    if (racks == 0) continue;
    const Equity term =
        (surplus - racks * leaves.value(group)) / (racks + samples_for_half_trust[group.size()]);
    // A term this small is noise, and leaving it out keeps the file short.
    if (std::abs(term) >= one_point / 20) leaves.set_term(number, term);
  }
  return leaves;
}

}  // namespace

std::int64_t Training::games_in(int generation) const {
  constexpr int most_halvings = 5;
  return std::max<std::int64_t>(1, games >> std::min(generations - 1 - generation, most_halvings));
}

std::int64_t Training::total_games() const {
  std::int64_t total = 0;
  for (int generation = 0; generation < generations; ++generation) total += games_in(generation);
  return total;
}

Leaves train_leaves(Rules rules, const Training& training, int threads,
                    const std::function<void(std::int64_t)>& on_game) {
  rules.challenge = ChallengeRule::refuse_phonies;
  rules.leaves = std::make_shared<Leaves>(rules.alphabet().size());
  std::mutex mutex;
  std::int64_t finished = 0;
  for (int generation = 0; generation < training.generations; ++generation) {
    const Seed seed = training.seed.derive("generation", generation);
    const std::int64_t games = training.games_in(generation);
    std::vector<Evidence> evidence(rules.leaves->size());
    std::atomic<std::int64_t> next = 0;
    run_on_threads(std::min<std::int64_t>(threads, games), [&] {
      std::vector<Evidence> own(evidence.size());
      for (std::int64_t game = next++; game < games; game = next++) {
        learn_from_game(rules, seed.derive("game", game), own);
        const std::scoped_lock lock(mutex);
        if (on_game) on_game(++finished);
      }
      const std::scoped_lock lock(mutex);
      for (std::size_t number = 0; number < own.size(); ++number) {
        evidence[number].racks += own[number].racks;
        evidence[number].surplus += own[number].surplus;
      }
    });
    rules.leaves = std::make_shared<Leaves>(fit_terms(evidence, rules.alphabet().size()));
  }
  return *rules.leaves;
}

}  // namespace gridhall::scrabble
