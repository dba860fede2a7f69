#include "engine/monsters/bots.hpp"

#include <fmt/format.h>

#include "engine/monsters/search.hpp"
#include "engine/text.hpp"

namespace gridhall::monsters {
namespace {

struct Strike {
  const Monster* attacker = nullptr;
  int others = 0;
  int own = 0;
};

/// The attacks that would remove something.
std::vector<Strike> legal_strikes(const View& view) {
  std::vector<Strike> strikes;
  for (const Monster& monster : view.monsters) {
    if (monster.seat != view.seat) continue;
    Strike strike{&monster};
    for (const std::optional<Spot> spot : view.rules.shape.neighbours(monster.spot)) {
      const Monster* victim = spot ? view.at(*spot) : nullptr;
      if (victim != nullptr) ++(victim->seat == view.seat ? strike.own : strike.others);
    }
    if (strike.others + strike.own > 0) strikes.push_back(strike);
  }
  return strikes;
}

std::vector<Spot> taken_spots(const View& view) {
  std::vector<Spot> spots(view.monsters.size());
  std::ranges::transform(view.monsters, spots.begin(), &Monster::spot);
  return spots;
}

std::vector<Spot> taken_or_threatened_spots(const View& view) {
  std::vector<Spot> spots = taken_spots(view);
  for (const Monster& monster : view.monsters) {
    if (monster.seat == view.seat) continue;
    for (const std::optional<Spot> spot : view.rules.shape.neighbours(monster.spot)) {
      if (spot) spots.push_back(*spot);
    }
  }
  std::ranges::sort(spots);
  spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  return spots;
}

/// All but the safe spots, or if none is safe, the taken ones.
std::vector<Spot> spots_to_avoid(const View& view) {
  std::vector<Spot> unsafe = taken_or_threatened_spots(view);
  if (unsafe.size() == view.rules.shape.spots()) return taken_spots(view);
  return unsafe;
}

/// Any spot but the sorted `avoided` ones. Its cost does not grow with the grid.
Spot spot_avoiding(const View& view, const std::vector<Spot>& avoided, Random& random) {
  Spot spot = random.below(view.rules.shape.spots() - static_cast<Spot>(avoided.size()));
  for (const Spot skipped : avoided) {
    if (skipped <= spot) ++spot;
  }
  return spot;
}

Place place_avoiding(const View& view, const std::vector<Spot>& avoided, Random& random) {
  if (view.rules.random_placement) return {};
  return {.point = view.rules.shape.point(spot_avoiding(view, avoided, random))};
}

Spot legal_placements(const View& view) {
  const Spot free = view.rules.shape.spots() - static_cast<Spot>(view.monsters.size());
  if (view.reserve == 0) return 0;
  return view.rules.random_placement ? std::min<Spot>(free, 1) : free;
}

/// Any legal move, each as likely as another.
Action choose_at_random(const View& view, Random& random, Budget /*budget*/) {
  const std::vector<Strike> strikes = legal_strikes(view);
  const Spot placements = legal_placements(view);
  // Passing is legal just when placing is not.
  const Spot pick = random.below(static_cast<Spot>(strikes.size()) + std::max<Spot>(placements, 1));
  if (pick < strikes.size()) return Attack{strikes[pick].attacker->name};
  if (placements == 0) return Pass{};
  return place_avoiding(view, taken_spots(view), random);
}

/// The attack that kills most of the others' monsters (then fewest of its own, then the lowest
/// spot), else a random spot beside none of theirs, else any spot, else a pass.
Action choose_greedily(const View& view, Random& random, Budget /*budget*/) {
  const std::vector<Strike> strikes = legal_strikes(view);
  const auto best = std::ranges::max_element(
      strikes, {}, [](const Strike& strike) { return std::pair(strike.others, -strike.own); });
  if (best != strikes.end() && best->others > 0) return Attack{best->attacker->name};
  if (legal_placements(view) == 0) return Pass{};
  return place_avoiding(view, spots_to_avoid(view), random);
}

Action choose_by_search(const View& view, Random& random, Budget budget) {
  constexpr std::size_t opening_count = 8;
  std::vector<Spot> openings;
  if (legal_placements(view) > 0 && !view.rules.random_placement) {
    const std::vector<Spot> avoided = spots_to_avoid(view);
    openings.resize(opening_count);
    for (Spot& spot : openings) spot = spot_avoiding(view, avoided, random);
  }
  return search_for_move(view, openings, random, budget);
}

constexpr Bot monster_bots[] = {
    {"random", choose_at_random}, {"greedy", choose_greedily}, {"search", choose_by_search, 10}};

}  // namespace

std::span<const Bot> all_bots() { return monster_bots; }

const Bot& find_bot(std::string_view name) {
  const Bot* bot = std::ranges::find(monster_bots, name, &Bot::name);
  if (bot != std::end(monster_bots)) return *bot;
  throw Refusal(error::bad_request, fmt::format("monsters has no bot \"{}\"", excerpt(name)));
}

}  // namespace gridhall::monsters
