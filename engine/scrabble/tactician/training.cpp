#include "engine/scrabble/tactician/training.hpp"

#include <atomic>
#include <cmath>
#include <mutex>

#include "engine/scrabble/champion/playout.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/tactician/features.hpp"
#include "engine/scrabble/tactician/regression.hpp"
#include "engine/scrabble/tactician/tactician.hpp"
#include "engine/threads.hpp"

namespace gridhall::scrabble {
namespace {

using tactician::Regression;

constexpr std::array players_by_game{2, 2, 3, 4, 2, 2, 2, 2, 2, 2, 2, 2};
constexpr int deals_per_position = 4;
/// For the gain, and for the risk, whose samples are far noisier.
constexpr std::array<double, Regression::targets> cautions{400, 5000};

/// The mean of what the move's playouts add to its equity, and their variance.
std::array<std::int64_t, Regression::targets> try_on_deals(const View& view, const ValuedMove& move,
                                                           std::span<const Guess> deals) {
  const Playout playout(view, move);
  const std::int64_t count = std::ssize(deals);
  Equity leads = 0;
  Equity squares = 0;
  Equity replies = 0;
  for (const Guess& deal : deals) {
    const auto [lead, reply] = playout.sample(deal);
    leads += lead;
    squares += lead * lead;
    replies += reply;
  }
  // A playout stops on the mover's turn, but a lane that is still open then is the others' again.
  const Equity later_replies =
      stage_of(view) == Stage::middle ? replies / (4 * std::ssize(view.opponents)) : 0;
  const Equity variance = (squares - leads * leads / count) / std::max<std::int64_t>(count - 1, 1);
  return {(leads - later_replies) / count - move.equity, variance / (one_point * one_point)};
}

void learn_from_moves(const View& view, std::span<const ValuedMove> moves, Random& random,
                      Regression& regression) {
  Meter meter;
  Guesser guesser(view, random, {meter, 0});
  std::vector<Guess> deals(is_open_endgame(view) ? 1 : deals_per_position);
  for (Guess& deal : deals) deal = guesser.next();

  tactician::Describer describer(view);
  std::vector<Regression::Sample> samples;
  samples.reserve(moves.size());
  for (const ValuedMove& move : moves) {
    samples.push_back({describer.describe(move), try_on_deals(view, move, deals)});
  }
  regression.add_group(samples);
}

void learn_tactics_from_game(const Rules& rules, int players, const Seed& seed,
                             std::vector<Regression>& by_case) {
  Random random(seed.derive("deals", 0));
  for (Game game(rules, players, seed); game.to_move();) {
    const View view = game.view();
    const std::vector<ValuedMove> moves = tactical_candidates(view);
    if (moves.size() > 1) learn_from_moves(view, moves, random, by_case[Tactics::case_of(view)]);
    game.make(moves.front().move);
  }
}

/// Cases that are alike enough to lend each other samples.
std::pair<bool, bool> family_of(int number) {
  return {number < stage_count, static_cast<Stage>(number % stage_count) == Stage::endgame};
}

/// A case starts from the weights of its whole family.
Tactics::Weights fit_weights(const Regression& own, const Regression& family, std::size_t target) {
  constexpr double most = Tactics::max_weight;
  const std::vector<double> prior = family.solve(target, cautions[target]);
  Tactics::Weights weights;
  for (const double weight : own.solve(target, 2 * cautions[target], prior)) {
    weights.push_back(
        static_cast<std::int32_t>(std::lround(std::clamp(weight * Tactics::divisor, -most, most))));
  }
  return weights;
}

Tactics fit_tactics(const std::vector<Regression>& by_case) {
  Tactics tactics;
  for (int number = 0; number < Tactics::cases; ++number) {
    const Regression& own = by_case[number];
    Regression family = own;
    for (int other = 0; other < Tactics::cases; ++other) {
      if (other != number && family_of(other) == family_of(number)) family.add(by_case[other]);
    }
    tactics.by_case[number] = {fit_weights(own, family, 0), fit_weights(own, family, 1)};
  }
  return tactics;
}

}  // namespace

Tactics train_tactics(Rules rules, std::int64_t games, const Seed& seed, int threads,
                      const std::function<void(std::int64_t)>& on_game) {
  rules.challenge = ChallengeRule::refuse_phonies;
  const Regression blank_slate(tactician::feature_names().size());
  std::vector<Regression> by_case(Tactics::cases, blank_slate);
  std::atomic<std::int64_t> next = 0;
  std::mutex mutex;
  std::int64_t finished = 0;
  run_on_threads(std::min<std::int64_t>(threads, games), [&] {
    std::vector<Regression> own(Tactics::cases, blank_slate);
    for (std::int64_t game = next++; game < games; game = next++) {
      const int seated = players_by_game[game % players_by_game.size()];
      const bool has_room = rules.tiles->total() > seated * rack_size;
      learn_tactics_from_game(rules, has_room ? seated : min_players, seed.derive("tactics", game),
                              own);
      const std::scoped_lock lock(mutex);
      if (on_game) on_game(++finished);
    }
    const std::scoped_lock lock(mutex);
    for (std::size_t number = 0; number < own.size(); ++number) by_case[number].add(own[number]);
  });
  return fit_tactics(by_case);
}

}  // namespace gridhall::scrabble
