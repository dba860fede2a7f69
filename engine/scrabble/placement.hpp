#pragma once

#include <vector>

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/rules.hpp"

/// The rules about where tiles go and what they score. None needs a lexicon or a rack.
namespace gridhall::scrabble {

/// Checks that the play fits the board, extends it over any tiles that touch its ends, and scores
/// it. A lone tile that makes a word only the other way is turned. Refuses with `bad_placement`.
Play fit_play(Play play, const Board& board, const Rules& rules);

/// The score of a play that fits the board and is not yet on it.
int score_play(const Play& play, const Board& board, const Rules& rules);

/// The main word, then the cross words, as plain letters. The play may be on the board already.
std::vector<Word> words_formed(const Play& play, const Board& board);

/// Those of `words_formed` that the lexicon lacks.
std::vector<Word> phonies_formed(const Play& play, const Board& board, const Lexicon& lexicon);

/// The play of one tile, with the word that it makes in the given direction as its main word.
Play lone_tile_play(Tile tile, Square square, Direction direction, const Board& board);

}  // namespace gridhall::scrabble
