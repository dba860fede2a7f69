#pragma once

#include "engine/scrabble/equity.hpp"

namespace gridhall::scrabble::tactician {

/// With two players and the bag empty, both racks are known. This lists what each can play on the
/// board as it stands, and tells which of those plays a move leaves possible.
class OutRace {
 public:
  /// The best play that one side is left with.
  struct Chance {
    int score = 0;
    /// What it leaves on the rack: none if it goes out.
    int tiles_left = 0;
    int points_left = 0;
    /// For the opponent, all their best plays are spoilt. For the mover, the reply spoils this.
    bool blocked = false;
  };

  struct Prospects {
    Chance reply;
    /// With the tiles kept.
    Chance sequel;
  };

  /// It refers to the view.
  explicit OutRace(const View& view);

  /// Given the board with the move on it.
  Prospects after(const Rack& kept, const Board& board, const CrossChecks& checks);

 private:
  const std::vector<ValuedPlay>& plays_with(const Rack& kept);

  const View& view_;
  Rack other_rack_;
  std::vector<ValuedPlay> replies_;
  std::vector<std::pair<Rack, std::vector<ValuedPlay>>> sequels_;
};

}  // namespace gridhall::scrabble::tactician
