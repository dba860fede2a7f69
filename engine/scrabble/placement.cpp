#include "engine/scrabble/placement.hpp"

#include "engine/scrabble/errors.hpp"

namespace gridhall::scrabble {
namespace {

void check_squares(const Play& play, const Board& board) {
  for (int i = 0; i < play.tiles.size(); ++i) {
    const Square square = play.square(i);
    if (!board.contains(square)) refuse(error::bad_placement, "the word runs off the board");
    if (play.tiles[i] == no_tile && !board.filled(square)) {
      refuse(error::bad_placement, "there is no tile on {} to play through", square.name());
    }
    if (play.tiles[i] != no_tile && board.filled(square)) {
      refuse(error::bad_placement, "there is already a tile on {}", square.name());
    }
  }
  if (play.placed() == 0) refuse(error::bad_placement, "the play adds no tile to the board");
  if (play.placed() > rack_size) {
    refuse(error::not_in_rack, "the play takes {} tiles, but a rack holds {}", play.placed(),
           rack_size);
  }
}

Play extended(const Play& play, const Board& board) {
  Play whole{board.word_start(play.start, play.direction), play.direction};
  while (whole.square(whole.tiles.size()) != play.start) whole.tiles.push_back(no_tile);
  for (const Tile tile : play.tiles) whole.tiles.push_back(tile);
  while (board.filled(whole.square(whole.tiles.size()))) whole.tiles.push_back(no_tile);
  return whole;
}

void check_connected(const Play& play, const Board& board, Square start) {
  for (int i = 0; i < play.tiles.size(); ++i) {
    const Square square = play.square(i);
    if (board.empty()
            ? square == start
            : board.filled(square) || board.has_neighbour(square, crossing(play.direction))) {
      return;
    }
  }
  if (board.empty()) refuse(error::bad_placement, "the first word must cover {}", start.name());
  refuse(error::bad_placement, "the word must touch a tile on the board");
}

/// Calls `visit` with the main word and each cross word, each as a play of its own.
template <typename Visit>
void each_word(const Play& play, const Board& board, Visit visit) {
  visit(play);
  const Direction cross = crossing(play.direction);
  for (int i = 0; i < play.tiles.size(); ++i) {
    if (play.tiles[i] != no_tile && board.has_neighbour(play.square(i), cross)) {
      visit(lone_tile_play(play.tiles[i], play.square(i), cross, board));
    }
  }
}

}  // namespace

Play lone_tile_play(Tile tile, Square square, Direction direction, const Board& board) {
  return extended({square, direction, Word({&tile, 1})}, board);
}

Play fit_play(Play play, const Board& board, const Rules& rules) {
  check_squares(play, board);
  play = extended(play, board);
  check_connected(play, board, rules.layout->start());
  if (play.tiles.size() == 1) {
    play = lone_tile_play(play.tiles[0], play.start, crossing(play.direction), board);
  }
  if (play.tiles.size() == 1) refuse(error::bad_placement, "a word has at least two tiles");
  play.score = score_play(play, board, rules);
  return play;
}

int score_play(const Play& play, const Board& board, const Rules& rules) {
  int score = play.placed() == rack_size ? rules.bingo_bonus : 0;
  each_word(play, board, [&](const Play& word) {
    int points = 0;
    int multiplier = 1;
    for (int i = 0; i < word.tiles.size(); ++i) {
      if (word.tiles[i] == no_tile) {
        points += rules.tiles->value(board.at(word.square(i)));
      } else {
        const Premium premium = rules.layout->at(word.square(i));
        points += rules.tiles->value(word.tiles[i]) * premium.letter;
        multiplier *= premium.word;
      }
    }
    score += points * multiplier;
  });
  return score;
}

std::vector<Word> words_formed(const Play& play, const Board& board) {
  std::vector<Word> words;
  each_word(play, board, [&](const Play& word) {
    Word& letters = words.emplace_back(word.tiles);
    for (int i = 0; i < letters.size(); ++i) {
      letters[i] = letter_of(letters[i] == no_tile ? board.at(word.square(i)) : letters[i]);
    }
  });
  return words;
}

std::vector<Word> phonies_formed(const Play& play, const Board& board, const Lexicon& lexicon) {
  std::vector<Word> words = words_formed(play, board);
  std::erase_if(words, [&](const Word& word) { return lexicon.contains(word); });
  return words;
}

}  // namespace gridhall::scrabble
