#include "engine/scrabble/champion/champion.hpp"

#include "engine/scrabble/champion/look_ahead.hpp"

namespace gridhall::scrabble {
namespace {

std::vector<ValuedMove> candidates(const View& view, std::size_t least_count, Budget budget) {
  // Near the end, equity says less about a move, so more of them get a trial.
  const bool late = view.bag_size <= 2 * rack_size;
  const Work for_each = (late ? 8 : 4) * work_per_ms;
  const std::size_t count = std::clamp<Work>(budget.left() / for_each, 4, late ? 40 : 20);
  std::vector<ValuedMove> moves = best_moves(view, std::max(count, least_count));
  budget.charge(4 * work_for_best_move);
  const Equity hopeless = moves.front().equity - (late ? 60 : 22) * one_point;
  while (moves.size() > least_count && moves.back().equity < hopeless) moves.pop_back();
  return moves;
}

std::vector<Contender> rank(const View& view, const std::vector<ValuedMove>& moves,
                            const std::optional<Move>& kept, Random& random, Budget budget) {
  Guesser guesser(view, random, budget.share(8));
  if (view.bag_size > look_ahead_bag) return race(view, moves, kept, guesser, budget);
  std::vector<Contender> contenders = race(view, moves, kept, guesser, budget.share(3));
  look_ahead(contenders, view, guesser, budget);
  return contenders;
}

}  // namespace

Move champion_move(const View& view, Random& random, Budget budget) {
  if (view.opponents.size() > 1 || budget.left() < least_champion_work) {
    return best_moves(view).front().move;
  }
  if (view.bag_size == 0) return solve_endgame(endgame_of(view), view.rules, budget).line.front();
  const std::vector<ValuedMove> moves = candidates(view, 1, budget);
  if (moves.size() == 1) return moves.front().move;
  return rank(view, moves, std::nullopt, random, budget).front().move.move;
}

std::vector<Contender> simulate(const View& view, std::size_t count,
                                const std::optional<ValuedMove>& also, Random& random,
                                Budget budget) {
  std::vector<ValuedMove> moves = candidates(view, count, budget);
  const ValuedMove kept = also.value_or(moves.front());
  if (std::ranges::count(moves, kept.move, &ValuedMove::move) == 0) moves.push_back(kept);
  return rank(view, moves, kept.move, random, budget);
}

Endgame endgame_of(const View& view) {
  Rack other;
  for (Tile tile = 0; int count : unseen_tiles(view)) {
    while (count-- > 0) other.add(tile);
    ++tile;
  }
  return {view.board, view.checks, view.rack, other, passes_to_end(view)};
}

}  // namespace gridhall::scrabble
