#pragma once

#include "engine/monsters/grid.hpp"
#include "engine/monsters/rules.hpp"
#include "engine/random.hpp"

namespace gridhall::monsters {

struct Player {
  Standing standing;
  int reserve = 0;
};

/// All of a game's state besides its rules, grid and random stream.
struct Progress {
  std::vector<Player> players;
  Seat to_move = 0;
  int passes_in_a_row = 0;
  std::uint64_t names_made = 0;
};

struct Placed {
  Monster monster;
  /// Where the spot was in the free list: the one entry of it that changed.
  Spot free_index = 0;
};

struct Attacked {
  Monster attacker;
  std::vector<Monster> killed;
};

/// What the seat to move may know: everything but the random stream.
struct View {
  Rules rules;
  Seat seat = 0;
  int reserve = 0;
  /// In order of spot.
  std::vector<Monster> monsters;
  /// By seat.
  std::vector<Player> players;
  int passes_in_a_row = 0;

  /// Null if the spot is free.
  const Monster* at(Spot spot) const;
};

/// The rules of monsters. A move that breaks them throws a Refusal and changes nothing.
class Game {
 public:
  /// A new game, with each seat's first monsters deployed.
  Game(const Rules& rules, int seats, const Seed& seed);
  Game(const Rules& rules, Progress progress, Grid grid, const Random& random);

  const Rules& rules() const { return rules_; }
  const Progress& progress() const { return progress_; }
  const Grid& grid() const { return grid_; }
  const Random& random() const { return random_; }

  bool ended() const;
  /// Empty once ended, and on an open grid.
  std::optional<Seat> to_move() const;
  int seats_still_in() const;
  std::vector<Standing> standings() const;
  View view() const;

  void add_seat() { progress_.players.emplace_back(); }
  Placed place(Seat seat, const Place& place);
  Attacked attack(Seat seat, const Attack& attack);
  void pass(Seat seat);
  void apply(Seat seat, const Action& action);
  /// The seat's monsters stay on the grid, for the others to attack.
  void withdraw(Seat seat);

 private:
  void check_may_move(Seat seat) const;
  Spot chosen_spot(Point point) const;
  Spot random_spot();
  std::string made_up_name();
  void next_turn();

  Rules rules_;
  Progress progress_;
  Grid grid_;
  Random random_;
};

}  // namespace gridhall::monsters
