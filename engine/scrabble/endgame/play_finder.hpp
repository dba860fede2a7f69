#pragma once

#include <span>
#include <vector>

#include "engine/scrabble/endgame/effort.hpp"
#include "engine/scrabble/endgame/lines.hpp"

namespace gridhall::scrabble::endgame {

/// Keeps one side's list of plays up to date. Most plays outlive a turn, so it walks the word
/// graph only from the squares that changed.
class PlayFinder {
 public:
  PlayFinder(const Lines& lines, const Hand& hand, const Rules& rules, Effort& effort);

  /// Sets `plays` to those of `tiles`, given the list from before the changes. Returns false,
  /// with only some of them, if the budget ran out.
  bool update(std::span<const LinePlay> before, const Changes& changes, Subset tiles,
              std::vector<LinePlay>& plays);

 private:
  using Node = Gaddag::Node;

  void search_line(int line, const Changes& changes, Subset tiles);
  void grow_backwards(int place, Node node, Subset left);
  void grow_forwards(int place, Node node, Subset left);
  template <typename GoOn>
  void try_tiles(int place, Node node, Subset left, GoOn go_on);
  void record(int end, Subset left);

  const Lines& lines_;
  const Hand& hand_;
  const Rules& rules_;
  const Gaddag& graph_;
  Effort& effort_;

  std::vector<LinePlay>* plays_ = nullptr;
  Subset tiles_ = 0;
  int line_ = 0;
  const Cell* cells_ = nullptr;
  /// Each play grows from the first anchor that it covers.
  Places anchors_ = 0;
  int anchor_ = 0;
  int start_ = 0;
  std::array<Tile, line_length> word_{};
};

}  // namespace gridhall::scrabble::endgame
