#include "engine/scrabble/cross_checks.hpp"

namespace gridhall::scrabble {
namespace {

/// The letters that join two runs of tiles into a word. Both are given last letter first.
LetterSet joining_letters(const Word& before, const Word& after, const Gaddag& graph) {
  const auto walk = [&](Gaddag::Node node, const Word& letters) {
    for (int i = 0; node && i < letters.size(); ++i) node = graph.next(node, letters[i]);
    return node;
  };
  // The graph is entered by tiles that are there, which leaves few letters to try.
  const Gaddag::Node entry = after.empty() ? graph.turn(walk(graph.backward_root(), before))
                                           : walk(graph.backward_root(), after);
  LetterSet joining = 0;
  for (LetterSet letters = graph.letters(entry); letters != 0;) {
    const Tile letter = take_first(letters);
    const Gaddag::Node node = graph.next(entry, letter);
    const bool joins = after.empty() ? node.is_word() : walk(node, before).turns_to_word();
    joining |= static_cast<LetterSet>(joins) << letter;
  }
  return joining;
}

CrossCheck work_out_check(Square square, Direction direction, const Board& board,
                          const Rules& rules) {
  if (board.filled(square) || !board.has_neighbour(square, direction)) return {};
  int points = 0;
  const auto read_back_from = [&](Square at) {
    Word letters;
    for (; board.filled(at); at = at.step(direction, -1)) {
      letters.push_back(letter_of(board.at(at)));
      points += rules.tiles->value(board.at(at));
    }
    return letters;
  };
  Square last = square;
  while (board.filled(last.step(direction))) last = last.step(direction);
  const Word before = read_back_from(square.step(direction, -1));
  const Word after = read_back_from(last);
  return {joining_letters(before, after, rules.lexicon->graph()), points, true};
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

bool CrossChecks::operator==(const CrossChecks& other) const {
  for (int row = 0; row < max_board_size; ++row) {
    for (int column = 0; column < max_board_size; ++column) {
      for (const Direction direction : both_directions) {
        if (at({row, column}, direction) != other.at({row, column}, direction)) return false;
      }
    }
  }
  return true;
}

void CrossChecks::refresh(Square square, Direction word_direction, const Board& board,
                          const Rules& rules) {
  const CrossCheck check = work_out_check(square, word_direction, board, rules);
  std::uint16_t& place = places_[static_cast<int>(crossing(word_direction))][square];
  if (place != 0) {
    checks_[place] = check;
  } else if (check.has_word) {
    place = static_cast<std::uint16_t>(checks_.size());
    checks_.push_back(check);
  }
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
