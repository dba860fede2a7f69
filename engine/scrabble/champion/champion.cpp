#include "engine/scrabble/champion/champion.hpp"

#include "engine/scrabble/champion/endings.hpp"
#include "engine/scrabble/champion/plan.hpp"
#include "engine/scrabble/tactician/tactician.hpp"

namespace gridhall::scrabble {
namespace {

/// Without a search to compare it with, an end of the game is taken if it wins this often.
constexpr Chance safe_ending = certain / 100 * 95;

/// Kept in hand, since a playout or the solver's first move cannot be interrupted.
constexpr Work stopping_work = 3 * work_per_ms / 2;

bool ends_by_not_scoring(const ValuedMove& move, const View& view) {
  return scoreless_turns_left(view) == 1 && !std::holds_alternative<Play>(move.move);
}

void add_if_new(std::vector<ValuedMove>& moves, const ValuedMove& move) {
  if (std::ranges::count(moves, move.move, &ValuedMove::move) == 0) moves.push_back(move);
}

/// The moves to play out, which leaves out a pass or an exchange that ends the game.
std::vector<ValuedMove> candidates(const View& view, std::size_t least_count, Budget budget) {
  const Plan plan = plan_for(view, budget.left());
  std::vector<ValuedMove> moves = best_moves(view, std::max(plan.candidates, least_count));
  budget.charge(4 * work_for_best_move(view.rack) + 4 * std::ssize(moves));
  const Equity hopeless = moves.front().equity - plan.margin;
  while (moves.size() > least_count && moves.back().equity < hopeless) moves.pop_back();
  if (is_near_scoreless_end(view)) {
    // Equity cannot tell whether the count had better go on or begin again. A poor rack has
    // dozens of exchanges, which would leave no time for a play.
    const std::size_t most_exchanges = std::max<std::size_t>(least_count, 4);
    std::size_t exchanges = 0;
    std::erase_if(moves, [&](const ValuedMove& move) {
      return std::holds_alternative<Exchange>(move.move) && ++exchanges > most_exchanges;
    });
    for (const ValuedMove& move : best_scoring_moves(view, 4)) add_if_new(moves, move);
    add_if_new(moves, {Pass{}, equity_valuation(view).kept[whole_mask(view.rack)]});
    std::erase_if(moves, [&](const ValuedMove& move) { return ends_by_not_scoring(move, view); });
  }
  return moves;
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
  budget = budget.at_most(budget.left() - stopping_work);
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
  return race(view, moves, {}, random, budget).front().move.move;
}

std::vector<Contender> simulate(const View& view, std::size_t count,
                                const std::optional<ValuedMove>& also, Random& random,
                                Budget budget) {
  std::vector<ValuedMove> moves = candidates(view, count, budget);
  const bool also_runs = also && !ends_by_not_scoring(*also, view);
  if (also_runs) add_if_new(moves, *also);
  std::vector<Contender> ranked;
  if (!moves.empty()) {
    ranked = race(view, moves, {count, (also_runs ? *also : moves.front()).move}, random, budget);
  }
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
