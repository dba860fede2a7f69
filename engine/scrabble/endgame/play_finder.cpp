#include "engine/scrabble/endgame/play_finder.hpp"

namespace gridhall::scrabble::endgame {

PlayFinder::PlayFinder(const Lines& lines, const Hand& hand, const Rules& rules, Effort& effort)
    : lines_(lines), hand_(hand), rules_(rules), graph_(rules.lexicon->graph()), effort_(effort) {}

bool PlayFinder::update(std::span<const LinePlay> before, const Changes& changes, Subset tiles,
                        std::vector<LinePlay>& plays) {
  plays.clear();
  for (const LinePlay& play : before) {
    if (holds(tiles, play.used) && !changes.spoil(play)) plays.push_back(play);
  }
  effort_.add(Effort::play_kept, before.size());

  plays_ = &plays;
  tiles_ = tiles;
  // With blanks, a single list can take longer than a small budget.
  const bool is_slow = (tiles & hand_.copies(blank)) != 0;
  for (std::uint64_t rest = changes.lines; rest != 0; rest &= rest - 1) {
    if (is_slow && effort_.exhausted()) return false;
    search_line(std::countr_zero(rest), changes, tiles);
  }
  return true;
}

void PlayFinder::search_line(int line, const Changes& changes, Subset tiles) {
  line_ = line;
  cells_ = lines_[line].data();
  // The sum carries to the end of each run that has a new tile. From there, the walk meets the
  // whole run before it has to try any tile.
  const Places filled = lines_.filled(line);
  anchors_ = ((filled + changes.filled[line]) & ~filled) >> 1 | changes.rechecked[line];
  for (Places rest = anchors_; rest != 0;) {
    anchor_ = take_place(rest);
    if (cells_[anchor_].letter != no_tile) {
      grow_backwards(anchor_, graph_.backward_root(), tiles);
    } else {
      try_tiles(anchor_, graph_.backward_root(), tiles,
                [&](Node next, Subset left) { grow_backwards(anchor_ - 1, next, left); });
    }
  }
}

void PlayFinder::grow_backwards(int place, Node node, Subset left) {
  for (; cells_[place].letter != no_tile; --place) {
    if (place != anchor_ && (anchors_ & place_bit(place)) != 0) return;
    node = graph_.next(node, cells_[place].letter);
    if (!node) return;
  }
  if (const Node forward = graph_.turn(node)) {
    start_ = place + 1;
    grow_forwards(anchor_ + 1, forward, left);
  }
  if ((anchors_ & place_bit(place)) != 0) return;
  try_tiles(place, node, left,
            [&](Node next, Subset rest) { grow_backwards(place - 1, next, rest); });
}

void PlayFinder::grow_forwards(int place, Node node, Subset left) {
  for (; cells_[place].letter != no_tile; ++place) {
    node = graph_.next(node, cells_[place].letter);
    if (!node) return;
  }
  if (node.is_word() && left != tiles_) record(place, left);
  try_tiles(place, node, left,
            [&](Node next, Subset rest) { grow_forwards(place + 1, next, rest); });
}

template <typename GoOn>
void PlayFinder::try_tiles(int place, Node node, Subset left, GoOn go_on) {
  LetterSet letters = cells_[place].allowed & hand_.letters(left);
  if (letters == 0) return;
  for (letters &= graph_.letters(node); letters != 0;) {
    effort_.add(Effort::graph_step);
    const Tile letter = take_first(letters);
    const Node next = graph_.next(node, letter);
    const auto try_one_of = [&](int copies, Tile tile) {
      if (copies == 0) return;
      word_[place] = tile;
      go_on(next, static_cast<Subset>(left ^ (copies & -copies)));
    };
    try_one_of(left & hand_.copies(letter), letter);
    try_one_of(left & hand_.copies(blank), as_blank(letter));
  }
}

void PlayFinder::record(int end, Subset left) {
  const Places word = place_bit(end) - place_bit(start_);
  const Places placed = word & ~lines_.filled(line_);
  const bool is_listed_across = is_column(line_) && (placed & (placed - 1)) == 0 &&
                                cells_[std::countr_zero(placed)].has_word_across;
  if (is_listed_across) return;

  LinePlay& play = plays_->emplace_back();
  play.line = static_cast<std::uint8_t>(line_);
  play.placed = placed;
  play.reach = word << 1 | word >> 1;
  play.used = static_cast<Subset>(tiles_ ^ left);
  int main_points = 0;
  int multiplier = 1;
  int count = 0;
  for (int place = start_; place < end; ++place) {
    const Cell& cell = cells_[place];
    if (cell.letter != no_tile) {
      main_points += cell.points;
      continue;
    }
    play.tiles[count++] = word_[place];
    const int points = rules_.tiles->value(word_[place]) * cell.letter_premium;
    main_points += points;
    multiplier *= cell.word_premium;
    if (cell.has_word_across) play.score += (cell.points + points) * cell.word_premium;
  }
  play.score += main_points * multiplier + (count == rack_size ? rules_.bingo_bonus : 0);
  effort_.add(Effort::graph_step);
}

}  // namespace gridhall::scrabble::endgame
