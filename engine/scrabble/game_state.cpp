#include "engine/scrabble/game_state.hpp"

#include "engine/scrabble/errors.hpp"

namespace gridhall::scrabble {
namespace {

/// A tile to each in turn, so that a small bag is shared.
void fill_racks(const std::vector<Rack*>& racks, Bag& bag) {
  for (int round = 0; round < rack_size; ++round) {
    for (Rack* rack : racks) {
      if (!rack->full()) rack->add(bag.draw(1));
    }
  }
}

}  // namespace

Seat GameState::neighbour(Seat seat, int way) const {
  const int seats = static_cast<int>(players.size());
  do {
    seat = (seat + seats + way) % seats;
  } while (players[seat].withdrawn);
  return seat;
}

int GameState::players_left() const {
  return static_cast<int>(std::ranges::count(players, false, &Player::withdrawn));
}

GameState deal(const Position& position, const Rules& rules, const Seed& seed) {
  check_possible(position, rules);
  GameState state{.board = position.board,
                  .players = position.players,
                  .scoreless_turns = position.scoreless_turns,
                  .open_play = position.open_play,
                  .bag = Bag(remaining_tiles(position, *rules.tiles))};
  Random random(seed);
  state.bag.shuffle(random);
  state.random_position = random.position();

  // Empty racks come first: in an endgame given as "ERS/", the unseen tiles are the opponent's.
  std::vector<Rack*> unknown;
  std::vector<Rack*> known;
  for (Player& player : state.players) {
    const bool has_drawn = state.open_play && &player == &state.players.back();
    if (!has_drawn) (player.rack.empty() ? unknown : known).push_back(&player.rack);
  }
  fill_racks(unknown, state.bag);
  fill_racks(known, state.bag);
  if (std::ranges::any_of(unknown, &Rack::empty)) {
    reject("the game is already over: a rack is empty and so is the bag");
  }
  return state;
}

Position opening_position(const Rules& rules, int seats) {
  return {Board(rules.layout->size()), std::vector<Player>(seats)};
}

}  // namespace gridhall::scrabble
