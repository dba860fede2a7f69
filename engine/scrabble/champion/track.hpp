#pragma once

#include "engine/scrabble/champion/runner.hpp"

namespace gridhall::scrabble {

/// More rounds of one of the plan's trials for a runner, and for the leader if it has had fewer.
struct Heat {
  std::size_t runner = 0;
  std::size_t level = 0;
};

/// Runs a race's playouts. Every runner gets the same guess in the same round.
class Track {
 public:
  Track(const View& view, Plan plan, Guesser guesser);

  /// Adds to the runners' findings, as far as the budget allows, on all its threads.
  void run(std::span<const Heat> heats, std::span<Runner> runners, std::size_t leader,
           Budget budget);

  /// Whether the race has taken all the memory that it may.
  bool is_full() const;

 private:
  struct Job {
    Runner* runner = nullptr;
    std::size_t level = 0;
    std::size_t round = 0;
    /// An earlier round that had the same guess, or this one.
    std::size_t first_round = 0;

    std::vector<Outcome>& results() const { return runner->findings[level].results; }
    bool is_new() const { return first_round == round; }
  };

  /// How many rounds the runner is to have after a heat that starts from `had`.
  std::size_t rounds_after(Runner& runner, std::size_t level, std::size_t had);
  void add_jobs(Runner& runner, std::size_t level, std::size_t rounds, std::vector<Job>& jobs);
  Job job_for(Runner& runner, std::size_t level, std::size_t round);
  Outcome result_of(const Job& job, Budget budget) const;

  Plan plan_;
  Guesser guesser_;
  bool guesses_repeat_;
  std::vector<Guess> guesses_;
  std::size_t results_ = 0;
};

}  // namespace gridhall::scrabble
