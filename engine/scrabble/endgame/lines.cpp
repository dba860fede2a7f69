#include "engine/scrabble/endgame/lines.hpp"

namespace gridhall::scrabble::endgame {

Lines::Lines(const Board& board, const CrossChecks& checks, const Rules& rules)
    : tiles_(*rules.tiles), graph_(rules.lexicon->graph()), size_(board.size()) {
  for (int number = 1; number <= size_; ++number) {
    for (const Direction direction : both_directions) {
      const int line = direction == Direction::across ? number : line_length + number;
      const Square first = Square{}.step(crossing(direction), number - 1);
      Places hooks = 0;
      for (int place = 1; place <= size_; ++place) {
        const Square square = first.step(direction, place - 1);
        const Tile tile = board.at(square);
        const CrossCheck& check = checks.at(square, direction);
        const Premium premium = rules.layout->at(square);
        const int points = tile == no_tile ? check.points : tiles_.value(tile);
        cells_[line][place] = {check.allowed,   static_cast<std::int16_t>(points),
                               letter_of(tile), check.has_word,
                               premium.letter,  premium.word};
        if (check.has_word || (board.empty() && square == rules.layout->start())) {
          hooks |= place_bit(place);
        }
      }
      filled_[line] = board.filled_in(direction, number - 1) << 1;
      start_.lines |= std::uint64_t{1} << line;
      start_.filled[line] = filled_[line];
      // A play on a square beside a tile of its own line is found from that tile.
      start_.rechecked[line] = hooks & ~(filled_[line] << 1 | filled_[line] >> 1);
    }
  }
}

Changes Lines::place(const LinePlay& play, LetterSet still_held) {
  marks_.push_back(overwritten_.size());
  toggle(play);
  Changes changes;
  const auto fill = [&](int line, int place, Tile tile) {
    Cell& cell = overwrite(line, place);
    cell.letter = letter_of(tile);
    cell.points = static_cast<std::int16_t>(tiles_.value(tile));
    changes.lines |= std::uint64_t{1} << line;
    changes.filled[line] |= place_bit(place);
  };
  const Tile* tile = play.tiles.data();
  for (Places rest = play.placed; rest != 0; ++tile) {
    const int place = take_place(rest);
    fill(play.line, place, *tile);
    fill(line_across(play.line, place), place_across(play.line), *tile);
    recheck_ends(line_across(play.line, place), place_across(play.line), still_held, changes);
  }
  recheck_ends(play.line, std::countr_zero(play.placed), still_held, changes);
  return changes;
}

void Lines::lift(const LinePlay& play) {
  toggle(play);
  for (; overwritten_.size() > marks_.back(); overwritten_.pop_back()) {
    *overwritten_.back().cell = overwritten_.back().was;
  }
  marks_.pop_back();
}

Cell& Lines::overwrite(int line, int place) {
  Cell& cell = cells_[line][place];
  overwritten_.push_back({&cell, cell});
  return cell;
}

std::uint64_t Lines::key_of(const LinePlay& play) {
  std::uint64_t key = 0;
  const Tile* tile = play.tiles.data();
  for (Places rest = play.placed; rest != 0; ++tile) {
    const Square square = square_at(play.line, take_place(rest));
    key ^= scrambled((square.row * line_length + square.column) << 8 | *tile);
  }
  return key;
}

void Lines::toggle(const LinePlay& play) {
  key_ ^= key_of(play);
  filled_[play.line] ^= play.placed;
  for (Places rest = play.placed; rest != 0;) {
    filled_[line_across(play.line, take_place(rest))] ^= place_bit(place_across(play.line));
  }
}

void Lines::recheck_ends(int line, int place, LetterSet still_held, Changes& changes) {
  for (const int end : {gap_before(line, place), gap_after(line, place)}) {
    if (end < 1 || end > size_) continue;
    const int last = gap_after(line, end) - 1;
    int points = 0;
    for (int i = gap_before(line, end) + 1; i <= last; ++i) {
      if (i != end) points += cells_[line][i].points;
    }
    const int other_line = line_across(line, end);
    Cell& cell = overwrite(other_line, place_across(line));
    cell.allowed = letters_that_join(line, end, still_held);
    cell.points = static_cast<std::int16_t>(points);
    cell.has_word_across = true;
    changes.lines |= std::uint64_t{1} << other_line;
    changes.rechecked[other_line] |= place_bit(place_across(line));
  }
}

LetterSet Lines::letters_that_join(int line, int place, LetterSet candidates) const {
  const Line& cells = cells_[line];
  const auto walk_back = [&](Gaddag::Node node, int from) {
    for (; node && cells[from].letter != no_tile; --from) {
      node = graph_.next(node, cells[from].letter);
    }
    return node;
  };
  const int last = gap_after(line, place) - 1;
  const bool ends_word = last == place;
  const Gaddag::Node entry = ends_word ? graph_.turn(walk_back(graph_.backward_root(), place - 1))
                                       : walk_back(graph_.backward_root(), last);
  LetterSet joining = 0;
  for (LetterSet letters = graph_.letters(entry) & candidates; letters != 0;) {
    const Tile letter = take_first(letters);
    const Gaddag::Node node = graph_.next(entry, letter);
    if (ends_word ? node.is_word() : walk_back(node, place - 1).turns_to_word())
      joining |= only(letter);
  }
  return joining;
}

}  // namespace gridhall::scrabble::endgame
