#include "engine/scrabble/champion/champion.hpp"

#include "engine/scrabble/champion/endings.hpp"
#include "engine/scrabble/champion/look_ahead.hpp"
#include "engine/scrabble/tactician/tactician.hpp"

namespace gridhall::scrabble {
namespace {

/// Without a search to compare it with, an end of the game is taken if it wins this often.
constexpr Chance safe_ending = certain / 100 * 95;

bool ends_by_not_scoring(const ValuedMove& move, const View& view) {
  return scoreless_turns_left(view) == 1 && !std::holds_alternative<Play>(move.move);
}

void add_if_new(std::vector<ValuedMove>& moves, const ValuedMove& move) {
  if (std::ranges::count(moves, move.move, &ValuedMove::move) == 0) moves.push_back(move);
}

/// The moves to play out, which leaves out a pass or an exchange that ends the game.
std::vector<ValuedMove> candidates(const View& view, std::size_t least_count, Budget budget) {
  // Near the end, equity says less about a move, so more of them get a trial.
  const bool late = view.bag_size <= 2 * rack_size;
  const Work for_each = (late ? 8 : 4) * work_per_ms;
  const std::size_t count = std::clamp<Work>(budget.left() / for_each, 4, late ? 40 : 20);
  std::vector<ValuedMove> moves = best_moves(view, std::max(count, least_count));
  budget.charge(4 * work_for_best_move);
  const Equity hopeless = moves.front().equity - (late ? 60 : 22) * one_point;
  while (moves.size() > least_count && moves.back().equity < hopeless) moves.pop_back();
  if (is_near_scoreless_end(view)) {
    // Equity cannot tell whether the count had better go on or begin again.
    for (const ValuedMove& move : best_scoring_moves(view, 4)) add_if_new(moves, move);
    add_if_new(moves, {Pass{}, equity_valuation(view).kept[whole_mask(view.rack)]});
    std::erase_if(moves, [&](const ValuedMove& move) { return ends_by_not_scoring(move, view); });
  }
  return moves;
}

std::vector<Contender> rank(const View& view, const std::vector<ValuedMove>& moves,
                            const std::optional<Move>& kept, Random& random, Budget budget) {
  Guesser guesser(view, random, budget.share(8));
  if (view.bag_size > look_ahead_bag || view.opponents.size() > 1)
    return race(view, moves, kept, guesser, budget);
  std::vector<Contender> contenders = race(view, moves, kept, guesser, budget.share(3));
  look_ahead(contenders, view, guesser, budget);
  return contenders;
}

/// `tactician`'s move, unless a pass or an exchange ends the game and all but surely wins it.
Move move_without_search(const View& view) {
  const Move usual = tactician_move(view);
  if (scoreless_turns_left(view) != 1) return usual;
  const Contender ending = Endings(view).best();
  return ending.outcome.chance >= safe_ending || ends_by_not_scoring({usual}, view)
             ? ending.move.move
             : usual;
}

}  // namespace

Move champion_move(const View& view, Random& random, Budget budget) {
  // Whoever asks for a game gets a turn in it.
  const bool is_first_move = view.board.empty() && view.scoreless_turns == 0 && view.score == 0;
  if (is_first_move && view.scoreless_limit == 1) return best_scoring_moves(view, 1).front().move;
  if (budget.left() < least_champion_work) return move_without_search(view);
  const bool can_end = scoreless_turns_left(view) == 1;
  if (is_open_endgame(view)) {
    const Solution solution = solve_endgame(endgame_of(view), view.rules, budget);
    const bool pass_is_safer =
        can_end && !solution.exact && Endings(view).best().outcome.chance == certain;
    return pass_is_safer ? Pass{} : solution.line.front();
  }
  if (can_end) return simulate(view, 1, std::nullopt, random, budget).front().move.move;
  const std::vector<ValuedMove> moves = candidates(view, 1, budget);
  if (moves.size() == 1) return moves.front().move;
  return rank(view, moves, std::nullopt, random, budget).front().move.move;
}

std::vector<Contender> simulate(const View& view, std::size_t count,
                                const std::optional<ValuedMove>& also, Random& random,
                                Budget budget) {
  std::vector<ValuedMove> moves = candidates(view, count, budget);
  const bool also_runs = also && !ends_by_not_scoring(*also, view);
  if (also_runs) add_if_new(moves, *also);
  std::vector<Contender> ranked;
  if (!moves.empty())
    ranked = rank(view, moves, (also_runs ? *also : moves.front()).move, random, budget);
  if (scoreless_turns_left(view) != 1) return ranked;

  const Endings endings(view);
  const Move best = endings.best().move.move;
  for (const Move& move : {best, Move(Pass{}), also ? also->move : best}) {
    if (std::ranges::any_of(ranked, [&](const Contender& one) { return one.move.move == move; }))
      continue;
    // By its chance alone, since no number of points is worth a sure win.
    const Contender ending = endings.rate(move);
    const auto is_worse = [&](const Contender& other) {
      return other.outcome.chance < ending.outcome.chance;
    };
    ranked.insert(std::ranges::find_if(ranked, is_worse), ending);
  }
  return ranked;
}

Endgame endgame_of(const View& view) {
  return {view.board,       view.checks,         view.rack,
          other_rack(view), passes_to_end(view), std::min(2, view.scoreless_limit)};
}

}  // namespace gridhall::scrabble
