#include "engine/scrabble/champion/race.hpp"

#include <cmath>
#include <numeric>

#include "engine/scrabble/champion/track.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t challengers_at_once = 3;
/// For the chance of the best move and of the one asked about, however short the time.
constexpr std::size_t rounds_to_report = 200;
constexpr Work work_for_runner = 14;
constexpr std::size_t results_for_unit_of_work = 600;

/// What is lost on average by taking a move to be worse, when it is `mean` behind with a normal
/// error. It has no sum of products, which machines would round differently.
double expected_loss(std::int64_t mean, std::int64_t variance) {
  const auto error = static_cast<std::int64_t>(std::sqrt(variance));
  const std::int64_t reach = error * 43 / 10;
  if (mean >= reach) return 0;
  const double near = static_cast<double>(reach - std::max<std::int64_t>(mean, 0)) /
                      static_cast<double>(std::max<std::int64_t>(reach, 1));
  return 0.4 * static_cast<double>(error) * near * near * near * near * near * near;
}

/// How many of the best may challenge the leader. It halves at even intervals, so that the end of
/// the time goes to the last few.
std::size_t field_size(Work left, Work whole) { return std::size_t{2} << (left * 5 / (whole + 1)); }

/// For each move that is shown, so that together they take about a quarter of the work.
std::size_t rounds_to_list(const Plan& plan, std::size_t count, Work work) {
  const Work each = work / 4 / std::max<Work>(static_cast<Work>(count), 1);
  return std::clamp<Work>(each / plan.trials.front().cost, 16, 2000);
}

class Race {
 public:
  Race(const View& view, const std::vector<ValuedMove>& moves, const Shown& shown, Random& random,
       Budget budget)
      : plan_(plan_for(view, budget.left())),
        shown_(shown),
        rounds_to_list_(rounds_to_list(plan_, shown.count, budget.left())),
        runners_(runners_for(view, moves, plan_)),
        track_(view, plan_, Guesser(view, random, budget.share(10))),
        deficits_(runners_.size()) {
    budget.charge(work_for_runner * std::ssize(runners_));
    const Playout& first = runners_.front().playout;
    point_worth_ =
        (first.estimate({40 * one_point}) - first.estimate({-40 * one_point})).worth() / 80;
    compare(budget);
  }

  void run(Budget budget) {
    for (const Work whole = budget.left(); !budget.spent() && !track_.is_full();) {
      const std::vector<Heat> heats = next_heats(field_size(budget.left(), whole));
      if (heats.empty()) break;
      track_.run(heats, runners_, leader_, budget);
      compare(budget);
    }
  }

  std::vector<Contender> results() const {
    const Outcome top = outcome_of(runners_[leader_], plan_);
    std::vector<Contender> contenders;
    for (const std::size_t index : best_first()) {
      const auto [chance, lead] = deficits_[index].mean;
      // One that gives up points for a trace of chance is not shown as likelier than the best.
      const Chance most = contenders.empty() ? certain : contenders.front().outcome.chance;
      contenders.push_back({runners_[index].move,
                            {std::clamp<Chance>(top.chance - chance, 0, most), top.lead - lead}});
    }
    return contenders;
  }

 private:
  struct Bid {
    Heat heat;
    /// What it is expected to gain for its cost.
    double promise = 0;
  };

  std::size_t rounds_of(std::size_t runner, std::size_t level) const {
    return runners_[runner].findings[level].results.size();
  }

  void measure(Budget budget) {
    std::size_t results = 0;
    for (std::size_t index = 0; index < runners_.size(); ++index) {
      deficits_[index] = deficit_of(runners_[index], runners_[leader_], plan_, point_worth_);
      results += rounds_of(index, 0) + rounds_of(index, 1);
    }
    budget.charge(1 +
                  static_cast<Work>((60 * runners_.size() + results) / results_for_unit_of_work));
  }

  /// Everyone is compared with the leader, so one that is ahead takes over only once it has had
  /// about as many rounds.
  void compare(Budget budget) {
    measure(budget);
    for (const std::size_t index : best_first()) {
      if (deficits_[index].mean.worth() >= 0) return;
      if (3 * rounds_of(index, 0) < 2 * rounds_of(leader_, 0)) continue;
      leader_ = index;
      measure(budget);
      return;
    }
  }

  std::vector<std::size_t> best_first() const {
    std::vector<std::size_t> order(runners_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
      return std::pair(deficits_[index].mean.worth(), index != leader_);
    });
    return order;
  }

  /// The trial that would do most to tell whether this runner is the better, if that is in doubt.
  std::optional<Bid> bid_of(std::size_t runner) const {
    const auto& [mean, variances] = deficits_[runner];
    const std::int64_t variance = variances[0] + variances[1];
    const double loss = expected_loss(mean.worth(), variance);
    // A thousandth of a point is not worth more thought.
    if (runner == leader_ || loss * 1000 <= static_cast<double>(point_worth_)) return std::nullopt;
    Bid best;
    for (std::size_t level = 0; level < plan_.trials.size(); ++level) {
      const Trial& trial = plan_.trials[level];
      const auto rounds =
          static_cast<Work>(std::min(rounds_of(runner, level), rounds_of(leader_, level)));
      const double promise = loss * static_cast<double>(variances[level]) /
                             static_cast<double>(variance) /
                             static_cast<double>((rounds + trial.prior_weight) * trial.cost);
      if (promise > best.promise) best = {{runner, level}, promise};
    }
    return best;
  }

  /// For the most promising of the first `field` that are still in doubt.
  std::vector<Heat> next_heats(std::size_t field) const {
    const std::vector<std::size_t> order = best_first();
    std::vector<Bid> bids;
    for (const std::size_t runner : order) {
      if (bids.size() == field) break;
      if (const std::optional<Bid> bid = bid_of(runner)) bids.push_back(*bid);
    }
    std::ranges::stable_sort(bids, std::greater(), &Bid::promise);
    std::vector<Heat> heats(std::min(bids.size(), challengers_at_once));
    for (std::size_t index = 0; index < heats.size(); ++index) heats[index] = bids[index].heat;
    if (shown_.count > 0) add_heats_to_show(order, heats);
    return heats;
  }

  void add_heats_to_show(const std::vector<std::size_t>& order, std::vector<Heat>& heats) const {
    for (std::size_t place = 0; place < order.size(); ++place) {
      const std::size_t runner = order[place];
      const bool is_main = place == 0 || runners_[runner].move.move == shown_.also;
      if (!is_main && place >= shown_.count) continue;
      if (rounds_of(runner, 0) < std::max(is_main ? rounds_to_report : 0, rounds_to_list_)) {
        heats.push_back({runner, 0});
      } else if (is_main && plan_.trials.size() > 1 && rounds_of(runner, 1) < rounds_to_report) {
        heats.push_back({runner, 1});
      }
    }
  }

  Plan plan_;
  Shown shown_;
  std::size_t rounds_to_list_;
  std::vector<Runner> runners_;
  Track track_;
  std::vector<Deficit> deficits_;
  std::size_t leader_ = 0;
  /// What a point is worth in this position.
  std::int64_t point_worth_ = 0;
};

}  // namespace

std::vector<Contender> race(const View& view, const std::vector<ValuedMove>& moves,
                            const Shown& shown, Random& random, Budget budget) {
  Race race(view, moves, shown, random, budget);
  race.run(budget);
  return race.results();
}

}  // namespace gridhall::scrabble
