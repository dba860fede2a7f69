#include "engine/scrabble/champion/race.hpp"

#include <cmath>

namespace gridhall::scrabble {
namespace {

constexpr std::int64_t fewest_rounds = 16;
/// A chance of winning that is shown to someone needs this many, even if its move is obvious.
constexpr std::int64_t fewest_rounds_to_report = 200;
constexpr std::int64_t most_rounds = 100'000;
/// Their guesses are drawn beforehand, on one thread and without a look at the clock.
constexpr std::int64_t most_rounds_between_cuts = 256;

struct Runner {
  ValuedMove move;
  Playout playout;
  Outcome estimate = playout.estimate();
  /// One for each round until it was dropped.
  std::vector<Outcome> outcomes;
  bool running = true;
};

/// How far one runner is ahead of another.
struct Margin {
  Outcome mean;
  std::int64_t standard_error = 0;
};

class Race {
 public:
  Race(const View& view, const std::vector<ValuedMove>& moves, const std::optional<Move>& kept)
      // Equity is off by about 3.5 points and a playout by about 22, so it is as good as 40 of
      // them. Near the end it is worth less, and it knows nothing of an end by scoreless turns.
      : estimate_weight_(is_near_scoreless_end(view)     ? 1
                         : view.bag_size > 2 * rack_size ? 40
                                                         : 6),
        kept_(kept) {
    runners_.reserve(moves.size());
    for (const ValuedMove& move : moves) runners_.push_back({move, Playout(view, move)});
    const Playout& first = runners_.front().playout;
    swing_ = (first.estimate(50 * one_point).worth() - first.estimate(-50 * one_point).worth()) / 2;
  }

  void run(Guesser& guesser, Budget budget) {
    const Work whole = std::max<Work>(budget.left(), 1);
    for (std::int64_t rounds = fewest_rounds;
         rounds_ < most_rounds && run_rounds(rounds, guesser, budget);
         rounds = std::clamp<std::int64_t>(rounds_ / 8, 8, most_rounds_between_cuts)) {
      // It takes less proof to drop a move as time runs out: from 2.2 standard errors down to 1.
      drop_those_behind(10 + 12 * budget.left() / whole);
      if (is_decided()) break;
    }
  }

  std::vector<Contender> results() const {
    const Runner& best = leader();
    Outcome top = best.outcomes.empty() ? best.estimate : Outcome();
    for (const Outcome& outcome : best.outcomes) top += outcome;
    top = top / std::max<std::int64_t>(rounds_, 1);

    std::vector<Contender> contenders{{best.move, top}};
    for (const Runner& runner : runners_) {
      if (&runner == &best) continue;
      // One that was dropped early may look better by luck, but it lost the race.
      const auto [chance, lead] = gap(best, runner).mean;
      contenders.push_back(
          {runner.move, {std::clamp<Chance>(top.chance - chance, 0, top.chance), top.lead - lead}});
    }
    std::ranges::stable_sort(contenders.begin() + 1, contenders.end(), std::greater(),
                             &Contender::worth);
    return contenders;
  }

 private:
  /// Returns whether the budget allowed them all. A round counts only if every runner finishes it.
  bool run_rounds(std::int64_t rounds, Guesser& guesser, Budget budget) {
    std::vector<Guess> guesses(rounds);
    for (Guess& guess : guesses) guess = guesser.next();
    std::vector<Runner*> field;
    for (Runner& runner : runners_) {
      if (runner.running) field.push_back(&runner);
    }
    for (Runner* runner : field) runner->outcomes.resize(rounds_ + rounds);
    const std::size_t count = guesses.size() * field.size();
    const std::size_t done = budget.run_each(count, [&](std::size_t index, Budget share) {
      const std::size_t round = index / field.size();
      Runner& runner = *field[index % field.size()];
      runner.outcomes[rounds_ + round] = runner.playout.run(guesses[round], share);
      share.charge(1);
    });
    rounds_ += static_cast<std::int64_t>(done / field.size());
    for (Runner* runner : field) runner->outcomes.resize(rounds_);
    return done == count;
  }

  /// Over the rounds that both ran. Their luck was the same in each, so most of it cancels.
  Margin gap(const Runner& ahead, const Runner& behind) const {
    const std::int64_t rounds = std::min(std::ssize(ahead.outcomes), std::ssize(behind.outcomes));
    Outcome sum;
    // As if one round had been very different, since a few that agree prove little.
    std::int64_t squares = swing_ * swing_;
    for (std::int64_t round = 0; round < rounds; ++round) {
      const Outcome difference = ahead.outcomes[round] - behind.outcomes[round];
      sum += difference;
      squares += difference.worth() * difference.worth();
    }
    const std::int64_t count = std::max<std::int64_t>(rounds, 1);
    const std::int64_t variance = (squares - sum.worth() / count * sum.worth()) / count;
    sum += (ahead.estimate - behind.estimate) * estimate_weight_;
    const std::int64_t weight = rounds + estimate_weight_;
    return {sum / weight,
            static_cast<std::int64_t>(std::sqrt(std::max<std::int64_t>(variance / weight, 0)))};
  }

  const Runner& leader() const {
    const Runner* best = &runners_.front();
    for (const Runner& runner : runners_) {
      if (runner.running && (!best->running || gap(runner, *best).mean.worth() > 0)) best = &runner;
    }
    return *best;
  }

  /// Whether it could yet prove better than the leader by enough to matter: a tenth of a point.
  bool could_win(const Runner& runner, const Runner& best, std::int64_t tenths_of_errors) const {
    const auto [mean, standard_error] = gap(best, runner);
    return standard_error * tenths_of_errors / 10 - mean.worth() > swing_ / 500;
  }

  void drop_those_behind(std::int64_t tenths_of_errors) {
    const Runner& best = leader();
    for (Runner& runner : runners_) {
      if (!runner.running || &runner == &best || runner.move.move == kept_) continue;
      runner.running = could_win(runner, best, tenths_of_errors);
    }
  }

  bool is_decided() const {
    if (kept_ && rounds_ < fewest_rounds_to_report) return false;
    const Runner& best = leader();
    return std::ranges::none_of(runners_, [&](const Runner& runner) {
      return runner.running && &runner != &best &&
             (runner.move.move != kept_ || could_win(runner, best, 20));
    });
  }

  std::int64_t estimate_weight_;
  std::optional<Move> kept_;
  std::vector<Runner> runners_;
  /// What 50 points are worth in this position.
  std::int64_t swing_ = 0;
  std::int64_t rounds_ = 0;
};

}  // namespace

std::vector<Contender> race(const View& view, const std::vector<ValuedMove>& moves,
                            const std::optional<Move>& kept, Guesser& guesser, Budget budget) {
  Race race(view, moves, kept);
  race.run(guesser, budget);
  return race.results();
}

}  // namespace gridhall::scrabble
