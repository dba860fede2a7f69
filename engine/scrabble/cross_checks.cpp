#include "engine/scrabble/cross_checks.hpp"

namespace gridhall::scrabble {
namespace {

CrossCheck work_out_check(Square square, Direction direction, const Board& board,
                          const Rules& rules) {
  if (board.filled(square) || !board.has_neighbour(square, direction)) return {};
  const Gaddag& graph = rules.lexicon->graph();
  CrossCheck check{.allowed = 0, .has_word = true};

  Gaddag::Node before = graph.forward_root();
  for (Square at = board.word_start(square, direction); at != square; at = at.step(direction)) {
    before = graph.next(before, letter_of(board.at(at)));
    check.points += rules.tiles->value(board.at(at));
  }
  Word after;
  for (Square at = square.step(direction); board.filled(at); at = at.step(direction)) {
    after.push_back(letter_of(board.at(at)));
    check.points += rules.tiles->value(board.at(at));
  }
  for (LetterSet letters = graph.letters(before); letters != 0;) {
    const Tile letter = take_first(letters);
    Gaddag::Node node = graph.next(before, letter);
    for (int i = 0; node && i < after.size(); ++i) node = graph.next(node, after[i]);
    if (node.is_word()) check.allowed |= only(letter);
  }
  return check;
}

}  // namespace

CrossChecks::CrossChecks(const Board& board, const Rules& rules) {
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      for (const Direction direction : both_directions) {
        refresh({row, column}, direction, board, rules);
      }
    }
  }
}

void CrossChecks::update(const Play& play, const Board& board, const Rules& rules) {
  for (int i = 0; i < play.tiles.size(); ++i) {
    if (play.tiles[i] == no_tile) continue;
    for (const Direction direction : both_directions) {
      refresh(play.square(i), direction, board, rules);
    }
    refresh_ends(play.square(i), crossing(play.direction), board, rules);
  }
  for (const Square end : {play.square(-1), play.square(play.tiles.size())}) {
    if (board.contains(end)) refresh(end, play.direction, board, rules);
  }
}

void CrossChecks::refresh(Square square, Direction word_direction, const Board& board,
                          const Rules& rules) {
  checks_[static_cast<int>(crossing(word_direction))][square] =
      work_out_check(square, word_direction, board, rules);
}

void CrossChecks::refresh_ends(Square square, Direction word_direction, const Board& board,
                               const Rules& rules) {
  for (const int way : {-1, 1}) {
    Square end = square.step(word_direction, way);
    while (board.filled(end)) end = end.step(word_direction, way);
    if (board.contains(end)) refresh(end, word_direction, board, rules);
  }
}

}  // namespace gridhall::scrabble
