#include "engine/scrabble/move_generator.hpp"

namespace gridhall::scrabble {
namespace {

/// Gordon's algorithm, one row or column at a time. An anchor is an empty square next to a tile.
/// Each play grows from the first anchor that it covers: backwards to its start, then forwards.
class Generator {
 public:
  Generator(const Board& board, const CrossChecks& checks, const Rack& rack, const Rules& rules,
            const PlayVisitor& visit)
      : board_(board),
        checks_(checks),
        rules_(rules),
        tiles_(*rules.tiles),
        graph_(rules.lexicon->graph()),
        visit_(visit) {
    for (const Tile tile : rack) put_back(tile);
  }

  void search_line(Square first, Direction direction) {
    first_ = first;
    direction_ = direction;
    for (int i = 0; i < board_.size(); ++i) line_[i] = cell_at(first.step(direction, i));
    for (anchor_ = 0; anchor_ < board_.size(); ++anchor_) {
      if (line_[anchor_].is_anchor) grow_backwards(anchor_, graph_.backward_root(), {});
    }
  }

 private:
  using Node = Gaddag::Node;

  /// The default is the square past the edge, which is empty and takes no letter.
  struct Cell {
    CrossCheck check{.allowed = 0};
    Tile tile = no_tile;
    Premium premium;
    bool is_anchor = false;
  };

  /// The score of the squares filled so far.
  struct Tally {
    int main_points = 0;
    int multiplier = 1;
    int cross_points = 0;
    int placed = 0;
  };

  Cell cell_at(Square square) const {
    Cell cell{checks_.at(square, direction_), board_.at(square), rules_.layout->at(square)};
    cell.is_anchor = board_.empty()
                         ? square == rules_.layout->start()
                         : cell.tile == no_tile &&
                               (cell.check.has_word || board_.has_neighbour(square, direction_));
    return cell;
  }

  void grow_backwards(int index, Node node, const Tally& so_far) {
    fill(index, node, so_far, [&](Node next, const Tally& tally) {
      if (index == 0 || line_[index - 1].tile == no_tile) {
        start_ = index;
        if (const Node forward = graph_.turn(next)) grow_forwards(anchor_ + 1, forward, tally);
      }
      if (index > 0 && !line_[index - 1].is_anchor) grow_backwards(index - 1, next, tally);
    });
  }

  void grow_forwards(int index, Node node, const Tally& so_far) {
    if (node.is_word() && line_[index].tile == no_tile) report(index, so_far);
    fill(index, node, so_far,
         [&](Node next, const Tally& tally) { grow_forwards(index + 1, next, tally); });
  }

  /// Calls `go_on` for each way in which a word can pass through the square.
  template <typename GoOn>
  void fill(int index, Node node, Tally tally, GoOn go_on) {
    const Cell& cell = line_[index];
    if (cell.tile != no_tile) {
      word_[index] = no_tile;
      tally.main_points += tiles_.value(cell.tile);
      if (const Node next = graph_.next(node, letter_of(cell.tile))) go_on(next, tally);
      return;
    }
    const auto try_tile = [&](Tile tile, Node next) {
      word_[index] = tile;
      take(unplayed(tile));
      go_on(next, with_tile(tally, cell, tile));
      put_back(unplayed(tile));
    };
    const bool has_blank = held_[blank] > 0;
    LetterSet letters = cell.check.allowed & (has_blank ? all_letters : held_set_);
    if (letters != 0) letters &= graph_.letters(node);
    while (letters != 0) {
      const Tile letter = take_first(letters);
      const Node next = graph_.next(node, letter);
      if (held_[letter] > 0) try_tile(letter, next);
      if (has_blank) try_tile(as_blank(letter), next);
    }
  }

  Tally with_tile(Tally tally, const Cell& cell, Tile tile) const {
    const int points = tiles_.value(tile) * cell.premium.letter;
    tally.main_points += points;
    tally.multiplier *= cell.premium.word;
    if (cell.check.has_word) tally.cross_points += (cell.check.points + points) * cell.premium.word;
    ++tally.placed;
    return tally;
  }

  void report(int end, const Tally& tally) const {
    const bool found_across =
        direction_ == Direction::down && tally.placed == 1 && line_[anchor_].check.has_word;
    if (found_across) return;
    const int bonus = tally.placed == rack_size ? rules_.bingo_bonus : 0;
    visit_({first_.step(direction_, start_), direction_,
            Word(std::span(word_).subspan(start_, end - start_)),
            tally.main_points * tally.multiplier + tally.cross_points + bonus});
  }

  void take(Tile tile) {
    if (--held_[tile] == 0) held_set_ &= ~only(tile);
  }
  void put_back(Tile tile) {
    ++held_[tile];
    held_set_ |= only(tile);
  }

  const Board& board_;
  const CrossChecks& checks_;
  const Rules& rules_;
  const TileSet& tiles_;
  const Gaddag& graph_;
  const PlayVisitor& visit_;

  TileCounts held_{};
  LetterSet held_set_ = 0;

  Square first_;
  Direction direction_ = Direction::across;
  std::array<Cell, max_board_size + 1> line_;
  std::array<Tile, max_board_size> word_{};
  int anchor_ = 0;
  int start_ = 0;
};

void keep_best(std::vector<Play>& plays, std::size_t count) {
  if (plays.size() <= count) return;
  std::nth_element(plays.begin(), plays.begin() + count, plays.end(), ranks_before);
  plays.resize(count);
}

}  // namespace

void generate_plays(const Board& board, const CrossChecks& checks, const Rack& rack,
                    const Rules& rules, const PlayVisitor& visit) {
  Generator generator(board, checks, rack, rules, visit);
  for (int i = 0; i < board.size(); ++i) {
    generator.search_line({i, 0}, Direction::across);
    generator.search_line({0, i}, Direction::down);
  }
}

RankedPlays rank_plays(const Board& board, const Rack& rack, const Rules& rules, std::size_t top) {
  RankedPlays ranked;
  generate_plays(board, CrossChecks(board, rules), rack, rules, [&](const Play& play) {
    ++ranked.total;
    ranked.plays.push_back(play);
    if (ranked.plays.size() / 2 >= top) keep_best(ranked.plays, top);
  });
  keep_best(ranked.plays, top);
  std::ranges::sort(ranked.plays, ranks_before);
  return ranked;
}

}  // namespace gridhall::scrabble
