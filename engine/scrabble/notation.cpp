#include "engine/scrabble/notation.hpp"

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/placement.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

/// What a written letter adds to its square: itself, or nothing if it names the tile there.
Tile tile_to_place(Tile written, bool in_parentheses, Square square, const Board& board,
                   const Alphabet& alphabet) {
  const Tile there = board.at(square);
  if (there != no_tile && letter_of(there) != letter_of(written)) {
    refuse(error::bad_placement, "{} holds {}, not {}", square.name(),
           alphabet.spell(letter_of(there)), alphabet.spell(letter_of(written)));
  }
  return there != no_tile || in_parentheses ? no_tile : written;
}

struct WrittenPlay {
  Play play;
  bool has_capitals = false;
};

WrittenPlay read_written(std::string_view at, std::string_view word, const Board& board,
                         const Alphabet& alphabet) {
  const std::optional<Coordinate> coordinate = read_coordinate(at);
  if (!coordinate) {
    reject("\"{}\" is not a square: write 8H to play across or H8 to play down", excerpt(at));
  }
  if (!board.contains(coordinate->square)) {
    refuse(error::bad_placement, "{} is off the board", ascii_upper(excerpt(at)));
  }
  WrittenPlay written{{coordinate->square, coordinate->direction}};
  Play& play = written.play;
  bool in_parentheses = false;
  const std::string storage = composed(word);
  for (std::string_view rest = storage; !rest.empty();) {
    if (rest.front() == (in_parentheses ? ')' : '(')) {
      in_parentheses = !in_parentheses;
      rest.remove_prefix(1);
      continue;
    }
    if (rest.front() == '?')
      reject("write a blank as the letter that it stands for, in lower case");
    const Square square = play.square(play.tiles.size());
    Tile tile = no_tile;
    if (rest.front() == '.') {
      rest.remove_prefix(1);
    } else {
      tile = alphabet.expect(rest, Joining::always);
      written.has_capitals = written.has_capitals || !is_played_blank(tile);
      tile = tile_to_place(tile, in_parentheses, square, board, alphabet);
    }
    if (!board.contains(square)) refuse(error::bad_placement, "the word runs off the board");
    play.tiles.push_back(tile);
  }
  if (in_parentheses) reject("\"{}\" lacks a closing parenthesis", excerpt(word));
  return written;
}

/// The play with a blank for each new tile whose bit is set, and plain letters for the rest.
Play with_blanks(Play play, unsigned chosen) {
  for (Tile& tile : std::span(&play.tiles[0], play.tiles.size())) {
    if (tile == no_tile) continue;
    tile = (chosen & 1) != 0 ? as_blank(tile) : letter_of(tile);
    chosen >>= 1;
  }
  return play;
}

Play with_fewest_blanks(const Play& play, const Board& board, const Rules& rules,
                        const Rack& rack) {
  Play plain = with_blanks(play, 0);
  plain.score = score_play(plain, board, rules);
  const int lacking = plain.used().without(rack).size();
  std::optional<Play> best;
  for (unsigned chosen = 0; chosen < 1U << play.placed(); ++chosen) {
    if (std::popcount(chosen) != lacking) continue;
    Play candidate = with_blanks(play, chosen);
    if (!candidate.used().without(rack).empty()) continue;
    candidate.score = score_play(candidate, board, rules);
    if (!best || ranks_before(candidate, *best)) best = candidate;
  }
  return best.value_or(plain);
}

}  // namespace

std::optional<Coordinate> read_coordinate(std::string_view at) {
  if (at.size() < 2) return std::nullopt;
  const std::string text = ascii_upper(at);
  const bool across = is_digit(text.front());
  const char letter = across ? text.back() : text.front();
  const std::optional<int> row = read_integer(text.substr(across ? 0 : 1, text.size() - 1), 0, 999);
  if (!row || letter < 'A' || letter > 'Z') return std::nullopt;
  return Coordinate{{*row - 1, letter - 'A'}, across ? Direction::across : Direction::down};
}

Play read_play(std::string_view at, std::string_view word, const Board& board, const Rules& rules) {
  return fit_play(read_written(at, word, board, rules.alphabet()).play, board, rules);
}

Play read_play(std::string_view at, std::string_view word, const Board& board, const Rules& rules,
               const Rack& rack, LowerCase lower_case) {
  const WrittenPlay written = read_written(at, word, board, rules.alphabet());
  const Play play = fit_play(written.play, board, rules);
  const bool literal = written.has_capitals || (lower_case == LowerCase::blanks_if_held &&
                                                play.placed() <= rack.count(blank));
  return literal ? play : with_fewest_blanks(play, board, rules, rack);
}

Play read_stored_play(std::string_view at, std::string_view word, const Alphabet& alphabet) {
  return read_written(at, word, Board(max_board_size), alphabet).play;
}

std::string write_at(const Play& play) {
  if (play.direction == Direction::down) return play.start.name();
  return std::to_string(play.start.row + 1) + static_cast<char>('A' + play.start.column);
}

std::string write_word(const Play& play, const Alphabet& alphabet) {
  return alphabet.spell_word(play.tiles);
}

}  // namespace gridhall::scrabble
