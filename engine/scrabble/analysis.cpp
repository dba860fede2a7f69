#include "engine/scrabble/analysis.hpp"

#include "engine/scrabble/champion/endings.hpp"

namespace gridhall::scrabble {
namespace {

ValuedMove valued(const Move& move, const View& view) {
  const Valuation valuation = equity_valuation(view);
  if (const auto* play = std::get_if<Play>(&move)) return {move, valuation.of(*play, view.rack)};
  if (scoreless_turns_left(view) == 1) return Endings(view).rate(move).move;
  const auto* exchange = std::get_if<Exchange>(&move);
  return {move, valuation.kept[mask_without(view.rack, exchange ? exchange->tiles : Rack())]};
}

/// The mover's gain in spread if the endgame goes on with this move.
Solution solve_after(const Move& move, const View& view, Budget budget) {
  const Rules& rules = view.rules;
  Endgame endgame = endgame_of(view);
  const int other_points = rules.tiles->value(endgame.other_rack);
  const auto* play = std::get_if<Play>(&move);
  if (play) {
    endgame.rack = endgame.rack.without(play->used());
    if (endgame.rack.empty()) return {play->score + 2 * other_points, true};
    endgame.board.place(*play);
    endgame.checks.update(*play, endgame.board, rules);
    endgame.passes_to_end = endgame.passes_after_play;
  } else {
    endgame.passes_to_end = std::min(2, scoreless_turns_left(view) - 1);
    if (endgame.passes_to_end <= 0) return {other_points - rules.tiles->value(endgame.rack), true};
  }
  std::swap(endgame.rack, endgame.other_rack);
  const Solution reply = solve_endgame(endgame, rules, budget);
  return {(play ? play->score : 0) - reply.value, reply.exact};
}

std::vector<Move> moves_to_rate(const View& view, std::size_t count, std::vector<Move> moves) {
  for (const ValuedMove& candidate : best_moves(view, count)) {
    if (std::ranges::count(moves, candidate.move) == 0) moves.push_back(candidate.move);
  }
  return moves;
}

Analysis analyse_endgame(const View& view, const std::optional<Move>& played, std::size_t count,
                         Budget budget) {
  const Solution best = solve_endgame(endgame_of(view), view.rules, budget.share(2));
  std::vector<Move> moves{best.line.front()};
  if (played && played != moves.front()) moves.push_back(*played);
  moves = moves_to_rate(view, count, std::move(moves));
  if (scoreless_turns_left(view) == 1 && std::ranges::count(moves, Move(Pass{})) == 0)
    moves.emplace_back(Pass{});

  Analysis analysis{.exact = true};
  const Equity lead = (view.score - view.opponents.front().score) * one_point;
  for (auto left = std::ssize(moves); const Move& move : moves) {
    Solution solution = analysis.best.empty() ? best : solve_after(move, view, budget.share(left));
    --left;
    if (best.exact) solution.value = std::min(solution.value, best.value);
    const Prospect rest{solution.value * one_point, solution.exact ? 0 : endgame_doubt};
    analysis.best.push_back({move, rest.mean, chance_of_winning(lead, rest)});
    analysis.exact &= solution.exact;
  }
  std::ranges::stable_sort(analysis.best, std::greater(), [](const RatedMove& rated) {
    return std::pair(rated.win, rated.equity);
  });
  return analysis;
}

Analysis analyse_by_simulation(const View& view, const std::optional<Move>& played,
                               std::size_t count, Random& random, Budget budget) {
  std::optional<ValuedMove> also;
  if (played) also = valued(*played, view);
  Analysis analysis;
  for (const auto& [candidate, outcome] : simulate(view, count, also, random, budget)) {
    analysis.best.push_back({candidate.move, candidate.equity, outcome.chance});
  }
  return analysis;
}

}  // namespace

Analysis analyse(const View& view, const std::optional<Move>& played, std::size_t count,
                 Random& random, Budget budget) {
  Analysis analysis = is_open_endgame(view)
                          ? analyse_endgame(view, played, count, budget)
                          : analyse_by_simulation(view, played, count, random, budget);
  if (played) analysis.played = *std::ranges::find(analysis.best, *played, &RatedMove::move);
  analysis.top_equity = std::ranges::max(analysis.best, {}, &RatedMove::equity).equity;
  if (analysis.best.size() > count) analysis.best.resize(count);
  return analysis;
}

}  // namespace gridhall::scrabble
