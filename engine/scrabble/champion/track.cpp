#include "engine/scrabble/champion/track.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t most_guesses = 100'000;
constexpr std::size_t most_results = 1'000'000;
/// Their guesses are drawn beforehand, on one thread and without a look at the clock.
constexpr std::size_t most_rounds_in_heat = 256;
constexpr int least_cost_of_heat = 400;
constexpr int largest_repeating_bag = 4;

}  // namespace

Track::Track(const View& view, Plan plan, Guesser guesser)
    : plan_(std::move(plan)),
      guesser_(std::move(guesser)),
      guesses_repeat_(view.opponents.size() == 1 && view.bag_size <= largest_repeating_bag) {}

bool Track::is_full() const { return guesses_.size() >= most_guesses || results_ >= most_results; }

void Track::run(std::span<const Heat> heats, std::span<Runner> runners, std::size_t leader,
                Budget budget) {
  std::vector<Job> jobs;
  for (const auto& [runner, level] : heats) {
    const std::size_t had = std::min(runners[runner].findings[level].results.size(),
                                     runners[leader].findings[level].results.size());
    const std::size_t rounds = rounds_after(runners[runner], level, had);
    add_jobs(runners[leader], level, rounds, jobs);
    add_jobs(runners[runner], level, rounds, jobs);
  }
  // In turns, so that if time runs out, each runner has had a part of its rounds.
  std::ranges::stable_sort(jobs, {},
                           [](const Job& job) { return job.round - job.results().size(); });
  budget.charge(std::ssize(jobs) / 2);

  std::vector<Job> fresh;
  std::ranges::copy_if(jobs, std::back_inserter(fresh), &Job::is_new);
  std::vector<Outcome> results(fresh.size());
  const std::size_t done = budget.run_each(fresh.size(), [&](std::size_t index, Budget share) {
    results[index] = result_of(fresh[index], share);
    share.charge(1);
  });
  for (std::size_t used = 0; const Job& job : jobs) {
    if (job.is_new() && used == done) return;
    const Outcome result = job.is_new() ? results[used++] : job.results()[job.first_round];
    job.results().push_back(result);
    ++results_;
  }
}

std::size_t Track::rounds_after(Runner& runner, std::size_t level, std::size_t had) {
  const std::size_t fewest = 2 + least_cost_of_heat / plan_.trials[level].cost;
  std::size_t wanted = std::max(had / 6, fewest);
  std::size_t rounds = had;
  for (; wanted > 0 && rounds < had + most_rounds_in_heat; ++rounds) {
    if (rounds == guesses_.size()) guesses_.push_back(guesser_.next());
    // Rounds that repeat a guess cost nothing, so they do not count.
    if (job_for(runner, level, rounds).is_new()) --wanted;
  }
  return rounds;
}

void Track::add_jobs(Runner& runner, std::size_t level, std::size_t rounds,
                     std::vector<Job>& jobs) {
  const std::size_t planned = std::ranges::count_if(
      jobs, [&](const Job& job) { return job.runner == &runner && job.level == level; });
  for (auto round = runner.findings[level].results.size() + planned; round < rounds; ++round) {
    jobs.push_back(job_for(runner, level, round));
  }
}

Track::Job Track::job_for(Runner& runner, std::size_t level, std::size_t round) {
  if (!guesses_repeat_) return {&runner, level, round, round};
  // The other rack is whatever is not in the bag, and the order of one draw does not matter.
  std::string bag(guesses_[round].bag.begin(), guesses_[round].bag.end());
  std::sort(bag.end() - runner.playout.tiles_drawn(), bag.end());
  const auto first = runner.findings[level].first_rounds.try_emplace(std::move(bag), round).first;
  return {&runner, level, round, first->second};
}

Outcome Track::result_of(const Job& job, Budget budget) const {
  const Playout& playout = job.runner->playout;
  const Guess& guess = guesses_[job.round];
  const Trial::Kind kind = plan_.trials[job.level].kind;
  if (kind == Trial::finish) return playout.change_by_finishing(guess, budget);
  if (kind == Trial::solve) return playout.change_by_solving(guess, plan_.solver_work, budget);
  return playout.run(guess, plan_.least_bag, budget);
}

}  // namespace gridhall::scrabble
