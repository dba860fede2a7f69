#pragma once

#include "engine/scrabble/champion/guesses.hpp"
#include "engine/scrabble/champion/outcome.hpp"
#include "engine/scrabble/tactician/tactician.hpp"

namespace gridhall::scrabble {

/// Whether scoreless turns could end the game within the first move, the replies and the answer.
inline bool is_near_scoreless_end(const View& view) {
  return scoreless_turns_left(view) <= std::ssize(view.opponents) + 2;
}

/// How a game goes on after one move, with `equity` in every seat, except that each side passes if
/// that ends the game and wins it, and does not give the next that chance. Where it stops short of
/// the end, `tactician`'s model appraises the position.
class Playout {
 public:
  Playout(View view, const ValuedMove& first);

  /// What is expected of the first move before any playout.
  Outcome estimate(Forecast forecast = {}) const;

  /// Plays a reply by each opponent and an answer, and goes on while the bag is under `least_bag`.
  /// If that is 0, it also stops as the bag empties.
  Outcome run(const Guess& guess, int least_bag, Budget budget) const;
  /// What playing to the end changes, against stopping after the answer.
  Outcome change_by_finishing(const Guess& guess, Budget budget) const;
  /// What the solver changes in a game of two, against playing the endgame by rote.
  Outcome change_by_solving(const Guess& guess, Work solver_work, Budget budget) const;

  /// The first side's final lead, and how far off that may be.
  struct Sample {
    Equity lead = 0;
    Equity deviation = 0;
  };
  /// A run for training, which takes `equity`'s play as it is.
  Sample sample(const Guess& guess) const;

  /// How many tiles the first move draws.
  int tiles_drawn() const;
  bool goes_out() const { return sides_[0].rack.empty() && view_.bag_size == 0; }

 private:
  struct Side {
    Rack rack;
    int score = 0;
    Leave leave;
    /// Its turns with one to seven tiles in the bag, after the first move.
    int pre_endgame_turns = 0;
  };

  std::span<Side> sides() { return std::span(sides_).first(seats_); }
  Side& mover() { return sides_[mover_]; }
  int next_seat() const { return (mover_ + 1) % seats_; }

  Playout dealt(const Guess& guess) const;
  void play_on(int least_bag, Budget budget);
  void play_turn(Budget budget);
  void make(const ValuedMove& move);
  void pass_turn_on();
  void draw();
  void show_last_play();
  /// Whether this seat would win if scoreless turns ended the game now.
  bool leads_after_racks(int seat) const;
  void end_game();

  /// `rest` is for the seat to move, and `edge` for the first.
  struct Horizon {
    Prospect rest;
    Equity edge = 0;
  };
  Horizon appraised();
  Outcome outcome(Budget budget);
  /// What the first side would gain if both thought about their pre-endgame turns.
  Equity pre_endgame_edge() const;
  /// `rest` is for the seat to move, and `bonus` for the first.
  Outcome judged(int to_move, Prospect rest, Equity bonus = 0) const;

  View view_;
  int seats_;
  /// The first move's player, then the others in turn.
  std::array<Side, max_players> sides_;
  int mover_ = 0;
  std::vector<Tile> bag_;
  Rack exchanged_;
  /// It goes on the board only if another move or an appraisal is to follow.
  std::optional<Play> unshown_;
  /// After the first move: in all, and with the bag empty.
  int turns_ = 0;
  int endgame_turns_ = 0;
  bool is_over_ = false;
};

}  // namespace gridhall::scrabble
