#include "engine/scrabble/endgame/solver.hpp"

#include "engine/scrabble/endgame/search.hpp"

namespace gridhall::scrabble {
namespace {

/// Enough to list the plays of any rack without blanks.
constexpr Work grace_for_first_move = 800;

std::vector<Move> as_moves(const std::vector<endgame::LinePlay>& line) {
  std::vector<Move> moves;
  moves.reserve(line.size());
  for (const endgame::LinePlay& play : line) {
    moves.push_back(play.is_pass() ? Move(Pass{}) : Move(play.as_play()));
  }
  return moves;
}

}  // namespace

Solution solve_endgame(const Endgame& endgame, const Rules& rules, Budget budget) {
  endgame::Effort effort(budget, grace_for_first_move);
  endgame::Search search(endgame, rules, effort);
  effort.end_grace();

  Solution solution;
  for (int depth = 0;; ++depth) {
    const endgame::Verdict verdict = search.run(depth);
    if (search.line().empty()) break;
    solution = {verdict.value,
                verdict.proved.lower == verdict.value && verdict.proved.upper == verdict.value,
                as_moves(search.line()), depth + 1};
    if (effort.exhausted() || solution.exact || search.interrupted()) break;
  }
  return solution;
}

}  // namespace gridhall::scrabble
