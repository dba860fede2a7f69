#include "engine/scrabble/champion/win_model.hpp"

#include <cmath>

namespace gridhall::scrabble {
namespace {

/// By the number of tiles in the bag, as `fit_win_model` prints it.
constexpr Prospect english_prospects[] = {
    {2363, 3412}, {1462, 3511}, {1575, 3786}, {1799, 4056}, {1841, 4082}, {2054, 4146},
    {2081, 4250}, {2170, 4343}, {2181, 4440}, {1931, 4496}, {1921, 4641}, {1895, 4807},
    {2023, 4831}, {2137, 4867}, {2177, 5021}, {2036, 5138}, {2048, 5218}, {2061, 5266},
    {2059, 5344}, {2074, 5415}, {2069, 5479}, {2081, 5553}, {2080, 5657}, {2066, 5762},
    {2112, 5866}, {2140, 5944}, {2190, 6030}, {2166, 6077}, {2137, 6134}, {2160, 6183},
    {2135, 6314}, {2165, 6412}, {2117, 6489}, {2133, 6535}, {2145, 6590}, {2134, 6660},
    {2116, 6709}, {2131, 6786}, {2173, 6862}, {2185, 6916}, {2229, 6998}, {2227, 7091},
    {2236, 7137}, {2181, 7212}, {2154, 7305}, {2119, 7372}, {2153, 7442}, {2180, 7519},
    {2205, 7586}, {2238, 7610}, {2219, 7675}, {2193, 7715}, {2190, 7793}, {2180, 7832},
    {2160, 7892}, {2173, 7966}, {2157, 8050}, {2211, 8135}, {2222, 8197}, {2237, 8245},
    {2215, 8347}, {2219, 8427}, {2191, 8468}, {2180, 8526}, {2153, 8577}, {2169, 8636},
    {2169, 8702}, {2193, 8752}, {2196, 8784}, {2193, 8850}, {2170, 8895}, {2171, 8944},
    {2179, 8997}, {2178, 9065}, {2142, 9101}, {2084, 9194}, {2039, 9276}, {2009, 9313},
    {1968, 9339}, {1945, 9375}, {1927, 9412}, {1672, 9552}, {1632, 9562}, {1620, 9586},
    {1583, 9605}, {1583, 9605}, {1556, 9620}};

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

Prospect prospect_with(int bag_size, int players) {
  constexpr int fullest = std::size(english_prospects) - 1;
  if (players > 2) {
    // Each is ahead of the next by less of a turn. The deviation of two was found to fit.
    const Equity half_turn = english_prospects[fullest / 2].mean;
    return {2 * half_turn / players, prospect_with(bag_size).deviation};
  }
  if (bag_size <= fullest) return english_prospects[bag_size];
  // Each further turn adds its own variance.
  const auto [mean, deviation] = english_prospects[fullest];
  const Equity variance = deviation * deviation * bag_size / fullest;
  return {mean, static_cast<Equity>(std::sqrt(variance))};
}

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
