#pragma once

#include <cstdint>
#include <vector>

#include "engine/scrabble/packed_words.hpp"

namespace gridhall::scrabble {

/// A minimal word graph that can be entered at any letter of a word: walk from `backward_root`
/// to the word's first letter, `turn`, and go on forwards from the letter after the entry.
class Gaddag {
 public:
  /// A place in the graph. The default is the dead end, to which every missing arc leads.
  struct Node {
    /// Four times the node's offset, plus the two flags below.
    std::uint32_t bits = 0;

    bool is_word() const { return (bits & 1) != 0; }
    /// Whether a `turn` here gives a word. It saves a visit to memory for each letter tried.
    bool turns_to_word() const { return (bits & 2) != 0; }
    std::uint32_t offset() const { return bits >> 2; }
    explicit operator bool() const { return bits != 0; }
  };

  /// No word may be empty. Refuses words that need over 256 MiB.
  explicit Gaddag(const PackedWords& words);

  /// Where words are spelled from their first letter.
  Node forward_root() const { return forward_root_; }
  Node backward_root() const { return backward_root_; }

  /// The letters that lead on from a node.
  LetterSet letters(Node node) const { return arcs(node) & all_letters; }

  /// It has no branch on what it reads, so that several walks can wait for memory at once.
  [[gnu::always_inline]] Node next(Node node, Tile letter) const {
    const LetterSet present = arcs(node);
    const auto has_arc = static_cast<std::uint32_t>(present >> letter & 1);
    const std::uint32_t cell =
        node.offset() + header_cells_ + count_letters(present & (only(letter) - 1));
    // The first cell is the dead end's, and is zero.
    return {cells_[cell & -has_arc]};
  }

  /// Calls `visit` with each letter that leads on from a node, and where it leads.
  template <typename Visit>
  void each_arc(Node node, Visit visit) const {
    const LetterSet present = arcs(node);
    std::uint32_t cell = node.offset() + header_cells_ + (present & only(turn_arc));
    for (LetterSet rest = present & all_letters; rest != 0; ++cell) {
      visit(take_first(rest), Node{cells_[cell]});
    }
  }

  /// Ends a backward walk: the forward node after the same letters, if any word starts with them.
  Node turn(Node node) const { return next(node, turn_arc); }

 private:
  class Builder;

  static constexpr Tile turn_arc = 0;
  static constexpr std::uint32_t most_header_cells = 2;

  LetterSet arcs(Node node) const {
    const std::uint32_t* header = &cells_[node.offset()];
    return header_cells_ == 1 ? header[0] : header[0] | LetterSet{header[1]} << 32;
  }

  /// One is enough for words that use only the first 31 letters.
  std::uint32_t header_cells_ = most_header_cells;
  /// Each node is the set of its arcs, as a header, and then the node at the end of each.
  std::vector<std::uint32_t> cells_;
  Node forward_root_;
  Node backward_root_;
};

}  // namespace gridhall::scrabble
