#include "engine/scrabble/cross_checks.hpp"

#include <utility>

namespace gridhall::scrabble {
namespace {

/// Sets the letters that join two runs of tiles. Both are given last letter first.
void find_letters(CrossCheck& check, const Word& before, const Word& after, const Gaddag& graph) {
  const auto walk = [&](Gaddag::Node node, const Word& letters) {
    for (int i = 0; node && i < letters.size(); ++i) node = graph.next(node, letters[i]);
    return node;
  };
  // The graph is entered by tiles that are there, which leaves few letters to try.
  const Gaddag::Node entry = after.empty() ? graph.turn(walk(graph.backward_root(), before))
                                           : walk(graph.backward_root(), after);
  check.allowed = check.extending = 0;
  // All letters take each step together and with no branch, so that they wait for memory at once.
  struct Way {
    Tile letter;
    Gaddag::Node node;
  };
  std::array<Way, max_letters> ways;
  std::size_t count = 0;
  graph.each_arc(entry, [&](Tile letter, Gaddag::Node node) { ways[count++] = {letter, node}; });
  for (int i = 0; i < before.size() && !after.empty(); ++i) {
    for (auto [letter, node] : std::span(ways.data(), std::exchange(count, 0))) {
      const Gaddag::Node next = graph.next(node, before[i]);
      ways[count] = {letter, next};
      count += static_cast<bool>(next);
    }
  }
  for (const auto& [letter, node] : std::span(ways.data(), count)) {
    check.allowed |= LetterSet{after.empty() ? node.is_word() : node.turns_to_word()} << letter;
    check.extending |= only(letter);
  }
}

CrossCheck work_out_check(Square square, Direction direction, const Board& board,
                          const Rules& rules) {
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
  CrossCheck check{.points = points, .has_word = true};
  find_letters(check, before, after, rules.lexicon->graph());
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
  const Direction direction = crossing(word_direction);
  std::uint16_t& place = place_of(square, direction);
  if (!board.filled(square) && board.has_neighbour(square, word_direction)) {
    if (place == 0) {
      place = static_cast<std::uint16_t>(checks_.size());
      checks_.emplace_back();
    }
    checks_[place] = {work_out_check(square, word_direction, board, rules),
                      static_cast<std::uint8_t>(square.row),
                      static_cast<std::uint8_t>(square.column), direction};
  } else if (place != 0) {
    const Entry& moved = checks_[place] = checks_.back();
    place_of(moved.square(), moved.direction) = place;
    place = 0;
    checks_.pop_back();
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
