#include "engine/scrabble/champion/guesses.hpp"

#include "engine/scrabble/bag.hpp"
#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t enough_leaves = 500;
/// A leave is less likely the more the play would have given away with it, and past this, never.
constexpr std::uint32_t most_regret = 4 * one_point;

Bag shuffled(std::vector<Tile> tiles, Random& random) {
  Bag bag(std::move(tiles));
  bag.shuffle(random);
  return bag;
}

}  // namespace

Guesser::Guesser(const View& view, Random& random, Budget budget)
    : random_(random), opponents_(view.opponents) {
  for (Tile tile = 0; const int count : unseen_tiles(view))
    unseen_.insert(unseen_.end(), count, tile++);
  if (view.last_play && view.last_play->placed() < rack_size &&
      opponents_.back().tiles == rack_size && !budget.spent()) {
    infer_leaves(view, *view.last_play, budget);
  }
}

void Guesser::infer_leaves(View view, const Play& last_play, Budget budget) {
  view.board.lift(last_play);
  view.checks.update(last_play, view.board, view.rules);
  view.bag_size += last_play.placed();
  while (!budget.spent() && likely_leaves_.size() < enough_leaves) {
    const Rack leave = shuffled(unseen_, random_).draw(rack_size - last_play.placed());
    view.rack = last_play.used();
    view.rack.add(leave);
    const Equity regret =
        best_moves(view).front().equity - equity_valuation(view).of(last_play, view.rack);
    if (regret <= random_.below(most_regret)) likely_leaves_.push_back(leave);
    budget.charge(work_for_best_move);
  }
}

Guess Guesser::next() {
  // Some guesses assume nothing, since opponents have their own ideas. With few leaves, most do.
  const std::size_t choices = likely_leaves_.size() + likely_leaves_.size() / 16 + 6;
  const std::size_t pick = random_.below(static_cast<std::uint32_t>(choices));
  Guess guess;
  Rack& kept = guess.racks[opponents_.size() - 1];
  if (pick < likely_leaves_.size()) kept = likely_leaves_[pick];
  std::vector<Tile> rest = unseen_;
  for (const Tile tile : kept) rest.erase(std::ranges::find(rest, tile));
  Bag bag = shuffled(std::move(rest), random_);
  for (std::size_t seat = 0; seat < opponents_.size(); ++seat) {
    guess.racks[seat].add(bag.draw(opponents_[seat].tiles - guess.racks[seat].size()));
  }
  guess.bag = bag.tiles();
  return guess;
}

}  // namespace gridhall::scrabble
