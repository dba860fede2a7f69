#include "tests/engine/scrabble/brute_force.hpp"

#include <set>

#include "engine/scrabble/placement.hpp"

namespace gridhall::scrabble {
namespace {

struct BruteForce {
  const Board& board;
  const Rules& rules;
  std::array<std::set<Word>, max_board_size + 1> words_by_length;
  std::vector<Play> plays;

  bool can_hold_a_word(Square start, Direction direction, int length) const {
    if (board.filled(start.step(direction, -1)) || board.filled(start.step(direction, length))) {
      return false;
    }
    for (int i = 0; i < length; ++i) {
      const Square square = start.step(direction, i);
      if (board.filled(square) || board.has_neighbour(square, crossing(direction)) ||
          square == rules.layout->start()) {
        return true;
      }
    }
    return false;
  }

  /// Spells the rest of the word in every way that the board and the rack allow.
  void spell(const Word& word, Play& play, const Rack& rack) {
    const int index = play.tiles.size();
    if (index == word.size()) return judge(play);
    const Tile letter = word[index];
    const Tile there = board.at(play.square(index));
    for (const Tile tile : {no_tile, letter, as_blank(letter)}) {
      Rack rest = rack;
      if (tile == no_tile ? letter_of(there) == letter
                          : there == no_tile && rest.remove(unplayed(tile))) {
        play.tiles.push_back(tile);
        spell(word, play, rest);
        play.tiles.pop_back();
      }
    }
  }

  void judge(const Play& play) {
    if (play.placed() == 0) return;
    const std::vector<Word> words = words_formed(play, board);
    const bool listed_across = play.placed() == 1 && words.size() == 2;
    if (listed_across && play.direction == Direction::down) return;
    for (const Word& word : words) {
      if (!words_by_length[word.size()].contains(word)) return;
    }
    plays.push_back(fit_play(play, board, rules));
  }

  void try_from(Square start, Direction direction, const Rack& rack) {
    for (int length = 2; board.contains(start.step(direction, length - 1)); ++length) {
      if (words_by_length[length].empty() || !can_hold_a_word(start, direction, length)) continue;
      Play play{start, direction};
      for (const Word& word : words_by_length[length]) spell(word, play, rack);
    }
  }
};

}  // namespace

std::vector<Play> brute_force_plays(const Board& board, const Rack& rack, const Rules& rules) {
  BruteForce search{board, rules};
  for (int i = 0; i < rules.lexicon->size(); ++i) {
    const Word word = rules.lexicon->word(i);
    search.words_by_length[word.size()].insert(word);
  }
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      for (const Direction direction : both_directions)
        search.try_from({row, column}, direction, rack);
    }
  }
  std::ranges::sort(search.plays, ranks_before);
  return search.plays;
}

}  // namespace gridhall::scrabble
