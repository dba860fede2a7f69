#pragma once

#include <optional>
#include <vector>

#include "engine/scrabble/board.hpp"
#include "engine/scrabble/rules.hpp"

namespace gridhall::scrabble {

struct Player {
  Rack rack;
  int score = 0;
  /// Resigned or forfeited.
  bool withdrawn = false;

  bool operator==(const Player&) const = default;
};

/// The last play, while it can still be challenged, with what it takes to undo it.
struct OpenPlay {
  Play play;
  Rack drawn;
  int scoreless_turns_before = 0;

  bool operator==(const OpenPlay&) const = default;
};

/// A moment of a game, without the order of the bag.
struct Position {
  Board board;
  /// In turn order, from the one to move. A rack may be known only in part, or not at all.
  std::vector<Player> players;
  /// How many turns in a row have left no tile on the board.
  int scoreless_turns = 0;
  /// Made by the last of the players, and already on the board.
  std::optional<OpenPlay> open_play;

  bool operator==(const Position&) const = default;
};

/// The tiles that are on neither the board nor a rack, in alphabetical order.
/// Refuses a position that uses more of a tile than there are.
std::vector<Tile> remaining_tiles(const Position& position, const TileSet& tiles);

/// Refuses, with the reason, a position that no game under these rules could reach.
/// Its words are not judged, since a phony can stay on the board.
void check_possible(const Position& position, const Rules& rules);

}  // namespace gridhall::scrabble
