#include "engine/monsters/grid.hpp"

#include <algorithm>
#include <bit>

namespace gridhall::monsters {
namespace {

/// Up to here, comparing every name is as quick as hashing one, and a small grid is spared a table.
constexpr std::size_t few_monsters = 8;

}  // namespace

Grid::Grid(Shape shape, std::vector<Monster> monsters, std::span<const FreeSpots::Entry> moved)
    : shape_(shape),
      free_(shape.spots(), shape.spots() - static_cast<Spot>(monsters.size()), moved),
      monsters_(std::move(monsters)),
      occupant_(shape.spots()),
      taken_(shape.spots() / 64 + 1) {
  for (Spot slot = 0; slot < monsters_.size(); ++slot) index(slot);
}

const Monster* Grid::at(Spot spot) const {
  return occupant_[spot] == 0 ? nullptr : &monsters_[occupant_[spot] - 1];
}

const Monster* Grid::named(const std::string& name) const {
  if (spot_of_.empty()) {
    const auto found = std::ranges::find(monsters_, name, &Monster::name);
    return found == monsters_.end() ? nullptr : &*found;
  }
  const auto found = spot_of_.find(name);
  return found == spot_of_.end() ? nullptr : at(found->second);
}

std::vector<Monster> Grid::between(Spot first, Spot last, std::size_t count) const {
  std::vector<Monster> found;
  last = std::min(last, shape_.spots());
  for (Spot spot = first; spot < last && found.size() < count;) {
    const std::uint64_t ahead = taken_[spot / 64] >> (spot % 64);
    if (ahead & 1) {
      found.push_back(monsters_[occupant_[spot++] - 1]);
    } else {
      spot += ahead == 0 ? 64 - spot % 64 : std::countr_zero(ahead);
    }
  }
  return found;
}

void Grid::add(Monster monster) {
  free_.take(monster.spot);
  monsters_.push_back(std::move(monster));
  index(static_cast<Spot>(monsters_.size() - 1));
}

Monster Grid::remove(Spot taken_spot) {
  const Spot slot = occupant_[taken_spot] - 1;
  std::swap(monsters_[slot], monsters_.back());
  occupant_.set(monsters_[slot].spot, slot + 1);
  Monster removed = std::move(monsters_.back());
  monsters_.pop_back();

  occupant_.set(taken_spot, 0);
  taken_[taken_spot / 64] &= ~(std::uint64_t{1} << (taken_spot % 64));
  if (!spot_of_.empty()) spot_of_.erase(removed.name);
  free_.release(taken_spot);
  return removed;
}

int Grid::reward(Spot taken_spot, int points) {
  return monsters_[occupant_[taken_spot] - 1].score += points;
}

void Grid::index(Spot slot) {
  const Monster& monster = monsters_[slot];
  occupant_.set(monster.spot, slot + 1);
  taken_[monster.spot / 64] |= std::uint64_t{1} << (monster.spot % 64);
  if (!spot_of_.empty()) {
    spot_of_.emplace(monster.name, monster.spot);
  } else if (slot == few_monsters) {
    for (const Monster& each : std::span(monsters_).first(slot + 1))
      spot_of_.emplace(each.name, each.spot);
  }
}

}  // namespace gridhall::monsters
