#pragma once

#include "engine/scrabble/cross_checks.hpp"
#include "engine/scrabble/search/rack_subsets.hpp"
#include "engine/scrabble/search/shortlist.hpp"

namespace gridhall::scrabble {

/// Scores each way to make a word from some of a rack's tiles, and offers it to a shortlist.
class WordPlacer {
 public:
  WordPlacer(const Board& board, const CrossChecks& checks, const Rack& rack, const Rules& rules,
             const Valuation& valuation, Shortlist& shortlist);

  /// `word` has a letter on every square, and suits the board. It comes to nothing if the subset
  /// cannot make it, so the mistakes of the anagram index end here.
  void place(const Play& word, const Subset& subset);

 private:
  /// A square of the word that needs a tile.
  struct Slot {
    int index;
    /// How many times the tile's value counts.
    int weight;
  };

  void assign_tiles(int slot, RackMask tiles_left, int score);
  void offer(int score);

  const Board& board_;
  const CrossChecks& checks_;
  const Rules& rules_;
  const Valuation& valuation_;
  Shortlist& shortlist_;
  std::array<std::uint8_t, max_letters + 1> rack_places_{};

  Play play_;
  Equity bonus_ = 0;
  std::array<Slot, rack_size> slots_{};
  int slot_count_ = 0;
};

}  // namespace gridhall::scrabble
