#pragma once

#include <string>
#include <string_view>

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/rules.hpp"

/// Plays as players and GCG files write them: `8D` is across and `D8` down. In the word, lower
/// case is a blank, and a tile on the board is a dot, its letter or its letter in parentheses.
namespace gridhall::scrabble {

struct Coordinate {
  Square square;
  Direction direction = Direction::across;
};

/// Nothing unless the text is a row number and a column letter, in either order and case.
std::optional<Coordinate> read_coordinate(std::string_view at);

/// The play exactly as written, fitted to the board and scored. Its words are not judged.
Play read_play(std::string_view at, std::string_view word, const Board& board, const Rules& rules);

/// What `write_at` and `write_word` wrote, with no score and no board to check it against.
Play read_stored_play(std::string_view at, std::string_view word, const Alphabet& alphabet);

/// What a word with no capitals means.
enum class LowerCase {
  /// Blanks, if the rack has enough of them.
  blanks_if_held,
  /// Plain letters, as a person types them.
  letters,
};

/// As `read_play`, for the holder of a rack. Where lower case means plain letters, blanks stand
/// in only for those that the rack lacks, on the squares where that costs least.
Play read_play(std::string_view at, std::string_view word, const Board& board, const Rules& rules,
               const Rack& rack, LowerCase lower_case);

/// As in `8D`.
std::string write_at(const Play& play);
/// With dots for the tiles played through.
std::string write_word(const Play& play, const Alphabet& alphabet);

}  // namespace gridhall::scrabble
