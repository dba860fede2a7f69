#pragma once

#include <vector>

#include "engine/scrabble/endgame/outlook.hpp"

namespace gridhall::scrabble::endgame {

/// A range that holds a position's value.
struct Bounds {
  int lower = -unbounded;
  int upper = unbounded;
};

/// The transposition table. It starts small, so that a short search pays little for it, and grows
/// with use up to a fixed size.
class Table {
 public:
  struct Entry {
    std::uint64_t key = 0;
    /// These hold at any depth.
    Bounds proved;
    /// According to a search of `depth`.
    Bounds estimated;
    std::uint32_t best_signature = 0;
    std::int16_t depth = 0;
    /// The logarithm of the positions searched for it. Cheap entries are replaced first.
    std::uint8_t cost = 0;
  };

  /// An entry that says nothing, if the position is not there.
  Entry find(std::uint64_t key) const;
  void store(const Entry& entry, Effort& effort);

 private:
  static constexpr std::size_t first_size = 1 << 8;
  static constexpr std::size_t largest_size = 1 << 19;
  static constexpr std::size_t growth = 2;

  /// A key has two slots: this one and its neighbour.
  std::size_t slot_of(std::uint64_t key) const { return key & (entries_.size() - 1); }
  void insert(const Entry& entry);

  std::vector<Entry> entries_ = std::vector<Entry>(first_size);
  std::size_t used_ = 0;
};

}  // namespace gridhall::scrabble::endgame
