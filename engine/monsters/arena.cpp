#include "engine/monsters/arena.hpp"

#include <algorithm>
#include <numeric>

namespace gridhall::monsters {
namespace {

/// The spots of the monsters that could score, the biggest attack first. Of equal ones, the
/// mover's and the others' take turns, so that neither crowds the other out.
std::vector<Spot> fights(const View& view) {
  struct Fight {
    int kills;
    int rank_on_its_side;
    Spot spot;
  };
  std::vector<Fight> found;
  std::array<std::array<int, 2>, 5> counts{};
  for (const Monster& monster : view.monsters) {
    int kills = 0;
    for (const std::optional<Spot> spot : view.rules.shape.neighbours(monster.spot)) {
      const Monster* victim = spot ? view.at(*spot) : nullptr;
      if (victim != nullptr && victim->seat != monster.seat) ++kills;
    }
    const bool is_movers = monster.seat == view.seat;
    if (kills > 0) found.push_back({kills, counts[kills][is_movers ? 0 : 1]++, monster.spot});
  }
  std::ranges::sort(found, {}, [](const Fight& fight) {
    return std::tuple(-fight.kills, fight.rank_on_its_side, fight.spot);
  });
  std::vector<Spot> spots(found.size());
  std::ranges::transform(found, spots.begin(), &Fight::spot);
  return spots;
}

}  // namespace

Arena::Arena(const View& view, std::span<const Spot> openings) {
  const Shape shape = view.rules.shape;
  if (shape.spots() <= Cells::capacity) {
    spots_.resize(shape.spots());
    std::iota(spots_.begin(), spots_.end(), 0);
  } else {
    for (const Spot spot : openings) add_with_neighbours(spot, shape);
    for (const Spot spot : fights(view)) add_with_neighbours(spot, shape);
  }
  link(view);
}

void Arena::add_with_neighbours(Spot centre, Shape shape) {
  const auto neighbours = shape.neighbours(centre);
  if (spots_.size() + 1 + neighbours.size() > Cells::capacity) return;
  const auto add = [&](Spot spot) {
    if (std::ranges::find(spots_, spot) == spots_.end()) spots_.push_back(spot);
  };
  add(centre);
  for (const std::optional<Spot> spot : neighbours) {
    if (spot) add(*spot);
  }
}

void Arena::link(const View& view) {
  free_outside_ = view.rules.shape.spots() - static_cast<Spot>(view.monsters.size());
  for (int cell = 0; cell < size(); ++cell) {
    if (view.at(spots_[cell]) == nullptr) --free_outside_;
    all_ |= Cells::only(cell);
    inner_ |= Cells::only(cell);
    for (const std::optional<Spot> spot : view.rules.shape.neighbours(spots_[cell])) {
      if (!spot) continue;
      if (const auto found = std::ranges::find(spots_, *spot); found != spots_.end()) {
        beside_[cell] |= Cells::only(static_cast<int>(found - spots_.begin()));
      } else {
        inner_ -= Cells::only(cell);
      }
    }
  }
}

}  // namespace gridhall::monsters
