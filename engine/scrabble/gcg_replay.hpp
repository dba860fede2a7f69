#pragma once

#include <string>
#include <vector>

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/gcg.hpp"
#include "engine/scrabble/library.hpp"
#include "engine/scrabble/position.hpp"

namespace gridhall::scrabble {

struct ReplayedPlay {
  int line = 0;
  Seat seat = 0;
  /// With the score that the board gives it.
  Play play;
  /// The main word, then the cross words.
  std::vector<Word> words;
  bool withdrawn = false;
};

/// A number in a record that is not what the board or the earlier lines make it.
struct Mismatch {
  int line = 0;
  /// "score" or "total".
  std::string_view field;
  int recorded = 0;
  int expected = 0;

  bool operator==(const Mismatch&) const = default;
};

struct GcgReplay {
  Rules rules;
  Position start;
  Board board;
  /// Each player's last total in the record.
  std::vector<int> scores;
  std::vector<ReplayedPlay> plays;
  /// At most one for a line.
  std::vector<Mismatch> mismatches;
};

/// Plays a record out and checks its numbers. Words, racks and the order of turns are not judged,
/// so the library needs no lexicon, and one limits it to its language. `settings` overrule the
/// record's pragmas. Throws a Refusal, with the line, for a move that cannot be made.
GcgReplay replay_gcg(const Gcg& record, const Library& library, Settings settings = {});

}  // namespace gridhall::scrabble
