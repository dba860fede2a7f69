#pragma once

#include "engine/scrabble/champion/guesses.hpp"
#include "engine/scrabble/champion/outcome.hpp"
#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble {

/// Whether scoreless turns could end the game within the first move, the replies and the answer.
inline bool is_near_scoreless_end(const View& view) {
  return scoreless_turns_left(view) <= std::ssize(view.opponents) + 2;
}

/// How a game goes on after one move, with `equity` in every seat, except that each side passes if
/// that ends the game and wins it, and does not give the next that chance.
class Playout {
 public:
  Playout(View view, const ValuedMove& first);

  /// Plays a reply by each opponent and an answer, or to the end of the game if that is near. Given
  /// `solver_work`, it hands an endgame of two to the solver for that long.
  Outcome run(const Guess& guess, Budget budget, Work solver_work = 0) const;

  struct Sample {
    Equity lead = 0;
    /// The equity of the next player's move.
    Equity reply = 0;
  };
  /// The same, for training.
  Sample sample(const Guess& guess) const;

  /// What the win model makes of the first move alone, with this much added to its equity.
  Outcome estimate(Equity bonus = 0) const;

 private:
  struct Side {
    Rack rack;
    int score = 0;
    Equity leave = 0;
  };

  std::span<Side> sides() { return std::span(sides_).first(seats_); }
  Side& mover() { return sides_[mover_]; }
  int next_seat() const { return (mover_ + 1) % seats_; }

  Outcome play_on(const Guess& guess, Budget budget, Work solver_work);
  void make(const ValuedMove& move);
  void draw();
  void show_last_play();
  /// Whether this seat would win if scoreless turns ended the game now.
  bool leads_after_racks(int seat) const;
  Outcome solved(Budget budget);
  Outcome ended(int moves_guessed);
  /// `rest` is for the seat to move, and `bonus` for the first.
  Outcome judged(int to_move, Prospect rest, Equity bonus = 0) const;

  View view_;
  int seats_;
  /// The first move's player, then the others in turn.
  std::array<Side, max_players> sides_;
  int mover_ = 0;
  std::vector<Tile> bag_;
  Rack exchanged_;
  /// It goes on the board only if another move is to follow.
  std::optional<Play> unshown_;
  Equity reply_ = 0;
};

}  // namespace gridhall::scrabble
