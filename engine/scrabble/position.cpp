#include "engine/scrabble/position.hpp"

#include "engine/scrabble/errors.hpp"

namespace gridhall::scrabble {
namespace {

void lift_connected_tiles(Board& board, Square square) {
  if (!board.filled(square)) return;
  board.set(square, no_tile);
  for (const Direction direction : both_directions) {
    lift_connected_tiles(board, square.step(direction, -1));
    lift_connected_tiles(board, square.step(direction, 1));
  }
}

void check_one_crossword(Board board, Square start) {
  if (board.empty()) return;
  if (!board.filled(start)) reject("the board has tiles, but none on {}", start.name());
  if (board.tile_count() == 1) reject("the board has one tile, but a word has at least two");
  lift_connected_tiles(board, start);
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      if (const Square square{row, column}; board.filled(square)) {
        reject("the tile on {} is not connected to {}", square.name(), start.name());
      }
    }
  }
}

void check_can_be_undone(const OpenPlay& open, const Board& board, const Rack& rack) {
  const Play& play = open.play;
  for (int i = 0; i < play.tiles.size(); ++i) {
    const Tile there = board.at(play.square(i));
    if (there == no_tile || (play.tiles[i] != no_tile && play.tiles[i] != there)) {
      reject("the last play is not on the board");
    }
  }
  if (!open.drawn.without(rack).empty() ||
      rack.size() - open.drawn.size() + play.placed() > rack_size) {
    reject("the last play cannot have left its player's rack");
  }
}

}  // namespace

std::vector<Tile> remaining_tiles(const Position& position, const TileSet& tiles) {
  TileCounts used{};
  const Board& board = position.board;
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      if (board.filled({row, column})) ++used[unplayed(board.at({row, column}))];
    }
  }
  for (const Player& player : position.players) {
    for (const Tile tile : player.rack) ++used[tile];
  }
  std::vector<Tile> remaining;
  for (Tile tile = 0; tile <= tiles.alphabet().last_letter(); ++tile) {
    if (used[tile] > tiles.count(tile)) {
      reject("the position has {} of the tile {}, but the tile set has {}", used[tile],
             tiles.alphabet().spell(tile), tiles.count(tile));
    }
    remaining.insert(remaining.end(), tiles.count(tile) - used[tile], tile);
  }
  return remaining;
}

void check_possible(const Position& position, const Rules& rules) {
  const int players = static_cast<int>(position.players.size());
  if (players < min_players || players > max_players) {
    reject("Scrabble is for {} to {} players, not {}", min_players, max_players, players);
  }
  if (std::ranges::any_of(position.players, &Player::withdrawn)) {
    reject("a position has only the players who are still in the game");
  }
  if (position.board.size() != rules.layout->size()) {
    reject("the position has {} rows, but the board {} has {}", position.board.size(),
           rules.layout.name, rules.layout->size());
  }
  if (position.scoreless_turns >= rules.scoreless_limit_for(players)) {
    reject("the game is already over after {} scoreless turns", position.scoreless_turns);
  }
  remaining_tiles(position, *rules.tiles);
  check_one_crossword(position.board, rules.layout->start());
  if (position.open_play) {
    check_can_be_undone(*position.open_play, position.board, position.players.back().rack);
  }
}

}  // namespace gridhall::scrabble
