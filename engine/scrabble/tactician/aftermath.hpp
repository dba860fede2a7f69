#pragma once

#include "engine/scrabble/tactician/lanes.hpp"
#include "engine/scrabble/tactician/out_race.hpp"

namespace gridhall::scrabble {

/// What a player kept at their last turn.
struct Leave {
  Rack tiles;
  /// What `equity` added to the score for it.
  Equity value = 0;
  /// How many tiles replaced the rest.
  int drawn = 0;
};

/// What the player to move would keep.
Leave leave_of(const ValuedMove& move, const Rack& rack, int bag_size);

namespace tactician {

/// A player's leave, and how it suits the board.
struct Holding {
  /// Of the hooks of one kind. A heavy tile counts by its points over two.
  struct Hooks {
    Fixed held = 0;
    Fixed heavy = 0;
    /// Of those, the ones that another rack is unlikely to have too.
    Fixed only_heavy = 0;
  };

  std::array<Hooks, Lanes::hook_kinds> hooks;
  /// What `equity` adds to the score, and the part of it that is for the tiles kept alone.
  Fixed leave = 0;
  Fixed plain_leave = 0;
  /// That, without any blank.
  Fixed letters_leave = 0;
  int kept = 0;
  int blanks = 0;
  int points = 0;
  int heavy = 0;
  int drawn = 0;
};

/// How the unseen tiles suit the hooks of one kind.
struct UnseenHooks {
  /// In one rack.
  Fixed held = 0;
  Fixed heavy = 0;
  /// In the mover's draw.
  Fixed drawn_heavy = 0;
};

/// What a move leaves behind.
struct Aftermath {
  Lanes lanes;
  Holding mover;
  /// The next player's. A playout knows it, and a player does not.
  std::optional<Holding> next;
  std::array<UnseenHooks, Lanes::hook_kinds> unseen_hooks;
  int bag = 0;
  bool exchanged = false;
  bool board_is_empty = false;
  Fixed pool_blanks = 0;
  Fixed pool_quality = 0;
  Fixed pool_value = 0;
  Fixed pool_dear_value = 0;
  std::optional<OutRace::Prospects> race;
};

/// Of the turn just taken, given the board and the bag after it. The view's rack is ignored.
Aftermath aftermath_of_turn(const View& view, const Leave& mover, const Leave& next);

/// Works out the aftermath of each move of one position.
class MoveSurvey {
 public:
  /// It refers to the view.
  explicit MoveSurvey(const View& view);
  MoveSurvey(const MoveSurvey&) = delete;

  /// None if the move goes out, so that its equity is the whole of its worth.
  std::optional<Aftermath> after(const ValuedMove& move);

 private:
  const View& view_;
  std::shared_ptr<const Leaves> leaves_;
  ByRackMask<Equity> plain_leaves_;
  Pool pool_;
  LaneMap lanes_;
  std::optional<OutRace> race_;
  /// With the move on them.
  Board board_;
  CrossChecks checks_;
};

}  // namespace tactician
}  // namespace gridhall::scrabble
