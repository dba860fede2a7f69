#include "engine/scrabble/champion/win_model.hpp"

namespace gridhall::scrabble {
namespace {

constexpr int steps_per_logit = 32;
constexpr int most_steps = 14 * steps_per_logit;

/// The logistic curve from its middle on. The compiler works it out, the same for every machine.
constexpr std::array<Chance, most_steps + 1> logistic = [] {
  constexpr double growth_per_step = 1.0317434074991028;
  std::array<Chance, most_steps + 1> curve{};
  for (double odds = 1; Chance & chance : curve) {
    chance = static_cast<Chance>(certain * odds / (1 + odds));
    odds *= growth_per_step;
  }
  return curve;
}();

}  // namespace

Chance chance_of_winning(Equity lead, Prospect rest) {
  const Equity expected = lead + rest.mean;
  if (expected < 0) return certain - chance_of_winning(-expected, {0, rest.deviation});
  if (rest.deviation == 0) return expected == 0 ? certain / 2 : certain;
  // The logistic curve of 1.7 x is within 0.01 of the normal distribution's.
  constexpr Equity parts = 100;
  const Equity place = expected * steps_per_logit * parts * 17 / (10 * rest.deviation);
  const Equity step = place / parts;
  if (step >= most_steps) return certain;
  return logistic[step] + (logistic[step + 1] - logistic[step]) * (place % parts) / parts;
}

Chance chance_of_beating_all(std::span<const Equity> leads, Equity deviation) {
  if (leads.size() == 1) return chance_of_winning(leads.front(), {0, deviation});
  // One's own luck is part of every lead. It is tried at seven equally likely values, in
  // hundredths of a deviation, and given that, the others are independent.
  constexpr std::array lucks{-151, -76, -35, 0, 35, 76, 151};
  const Equity each = deviation * 707 / 1000;
  Chance sum = 0;
  for (const int luck : lucks) {
    Chance chance = certain;
    for (const Equity lead : leads) {
      chance = chance * chance_of_winning(lead + each * luck / 100, {0, each}) / certain;
    }
    sum += chance;
  }
  return sum / std::ssize(lucks);
}

}  // namespace gridhall::scrabble
