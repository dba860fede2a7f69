#include "engine/scrabble/champion/look_ahead.hpp"

namespace gridhall::scrabble {
namespace {

constexpr int guesses_drawn = 256;
constexpr std::size_t most_racks = 36;
constexpr Work usual_solver_work = 3 * work_per_ms;
constexpr Work least_solver_work = work_per_ms / 4;

struct WeightedGuess {
  Guess guess;
  std::int64_t weight = 1;
};

std::vector<WeightedGuess> likely_racks(Guesser& guesser) {
  std::vector<WeightedGuess> racks;
  for (int drawn = 0; drawn < guesses_drawn; ++drawn) {
    Guess guess = guesser.next();
    const auto same = std::ranges::find(
        racks, guess.racks, [](const WeightedGuess& known) { return known.guess.racks; });
    if (same != racks.end()) {
      ++same->weight;
    } else if (racks.size() < most_racks) {
      racks.push_back({std::move(guess)});
    } else {
      break;
    }
  }
  return racks;
}

Outcome solver_difference(const Playout& playout, const std::vector<WeightedGuess>& racks,
                          Budget budget) {
  std::vector<Outcome> differences(racks.size());
  const std::size_t done = budget.run_each(racks.size(), [&](std::size_t index, Budget share) {
    const Guess& guess = racks[index].guess;
    const Outcome by_rote = playout.run(guess, share);
    differences[index] = playout.run(guess, share, 1 + share.left()) - by_rote;
  });
  Outcome sum;
  std::int64_t weights = 0;
  for (std::size_t index = 0; index < done; ++index) {
    sum += differences[index] * racks[index].weight;
    weights += racks[index].weight;
  }
  return sum / std::max<std::int64_t>(weights, 1);
}

}  // namespace

void look_ahead(std::vector<Contender>& contenders, const View& view, Guesser& guesser,
                Budget budget) {
  const std::vector<WeightedGuess> racks = likely_racks(guesser);
  const Work for_each_rack = budget.left() / std::ssize(racks);
  const Work leaders =
      std::min(std::clamp<Work>(for_each_rack / usual_solver_work, 2, 8), std::ssize(contenders));
  if (for_each_rack / leaders < least_solver_work) return;

  std::optional<Outcome> worst;
  for (Work left = leaders; Contender & contender : contenders) {
    // Those that are not looked into fare as badly as any that is.
    Outcome correction = worst.value_or(Outcome());
    if (left > 0) {
      // Half, since real opponents play neither by rote nor perfectly.
      correction =
          solver_difference(Playout(view, contender.move), racks, budget.share(left--)) / 2;
      if (!worst || correction.worth() < worst->worth()) worst = correction;
    }
    contender.outcome += correction;
    contender.outcome.chance = std::clamp<Chance>(contender.outcome.chance, 0, certain);
  }
  std::ranges::stable_sort(contenders, std::greater(), &Contender::worth);
}

}  // namespace gridhall::scrabble
