#include "engine/scrabble/champion/guesses.hpp"

#include <numeric>

#include "engine/scrabble/champion/inference.hpp"

namespace gridhall::scrabble {
namespace {

std::vector<Tile> unseen_in_order(const View& view) {
  std::vector<Tile> tiles;
  for (Tile tile = 0; const int count : unseen_tiles(view)) {
    tiles.insert(tiles.end(), count, tile++);
  }
  return tiles;
}

/// Some guesses assume nothing, since opponents have their own ideas. With few leaves, most do.
std::vector<Rack> with_empty_leaves(std::vector<Rack> leaves) {
  leaves.resize(leaves.size() + leaves.size() / 32 + 3);
  return leaves;
}

}  // namespace

Guesser::Urn::Urn(std::size_t size) : numbers_(size) {
  std::iota(numbers_.begin(), numbers_.end(), 0);
}

std::size_t Guesser::Urn::draw(Random& random) {
  if (left_ == 0) left_ = numbers_.size();
  std::swap(numbers_[random.below(static_cast<std::uint32_t>(left_))], numbers_[left_ - 1]);
  return numbers_[--left_];
}

Guesser::Guesser(const View& view, Random& random, Budget budget)
    : random_(random),
      opponents_(view.opponents),
      unseen_(unseen_in_order(view)),
      usual_leaves_(usual_leaves(view, unseen_, random, budget.share(2))),
      leaves_(with_empty_leaves(likely_leaves(view, unseen_, random, budget))),
      leaf_urn_(leaves_.size()),
      tile_urns_(std::size_t{2} * rack_size, Urn(unseen_.size())) {}

Guess Guesser::next() {
  Guess guess;
  std::vector<std::size_t> free(unseen_.size());
  std::iota(free.begin(), free.end(), 0);
  const auto tile_at = [&](std::size_t index) { return unseen_[index]; };
  const auto keep = [&](const Rack& leave, Rack& rack) {
    for (const Tile tile : leave) {
      // Any of its kind, so that the urns favour none of the rest. Another leave may have them all.
      const auto alike = static_cast<std::uint32_t>(std::ranges::count(free, tile, tile_at));
      if (alike == 0) continue;
      free.erase(std::ranges::find(free, tile, tile_at) + random_.below(alike));
      rack.add(tile);
    }
  };
  keep(leaves_[leaf_urn_.draw(random_)], guess.racks[opponents_.size() - 1]);
  for (std::size_t seat = 0; seat + 1 < opponents_.size() && !usual_leaves_.empty(); ++seat) {
    // One who has yet to score has mostly had no turn.
    if (opponents_[seat].score == 0 || opponents_[seat].tiles < rack_size) continue;
    keep(usual_leaves_[random_.below(static_cast<std::uint32_t>(usual_leaves_.size()))],
         guess.racks[seat]);
  }
  // A tile that is taken gives way to any other, which keeps every deal as likely as it should be.
  const auto take = [&](std::size_t urn) {
    auto place = free.end();
    if (urn < tile_urns_.size()) place = std::ranges::find(free, tile_urns_[urn].draw(random_));
    if (place == free.end()) {
      place = free.begin() + random_.below(static_cast<std::uint32_t>(free.size()));
    }
    std::swap(*place, free.back());
    const Tile tile = unseen_[free.back()];
    free.pop_back();
    return tile;
  };

  std::size_t in_bag = unseen_.size();
  for (const View::Opponent& opponent : opponents_) in_bag -= opponent.tiles;
  while (guess.bag.size() < std::min<std::size_t>(in_bag, rack_size)) {
    guess.bag.push_back(take(guess.bag.size()));
  }
  for (std::size_t seat = 0; seat < opponents_.size(); ++seat) {
    Rack& rack = guess.racks[seat];
    const std::size_t first_urn = (seat + 2) * rack_size - opponents_[seat].tiles;
    while (rack.size() < opponents_[seat].tiles) rack.add(take(first_urn + rack.size()));
  }
  while (!free.empty()) guess.bag.push_back(take(tile_urns_.size()));
  std::ranges::reverse(guess.bag);
  return guess;
}

}  // namespace gridhall::scrabble
