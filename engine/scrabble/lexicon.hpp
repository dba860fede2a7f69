#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scrabble/alphabet.hpp"
#include "engine/scrabble/gaddag.hpp"
#include "engine/scrabble/search/anagram_index.hpp"

namespace gridhall::scrabble {

/// How often one letter is the first, an inner and the last letter of the words that a rack could
/// make, out of `whole`.
struct LetterShares {
  static constexpr int whole = 1 << 12;
  std::array<int, 3> by_place{};
};

/// The words of a language. It never changes, so games and threads share one.
class Lexicon {
 public:
  static constexpr int max_words = 5'000'000;

  /// The words may come in any order and repeat. Each has two or more letters of the alphabet.
  Lexicon(Alphabet alphabet, std::vector<Word> words);
  /// Refuses anything but what `packed` gives.
  static Lexicon unpack(std::string_view packed);

  const Alphabet& alphabet() const { return alphabet_; }
  const Gaddag& graph() const { return graph_; }
  const AnagramIndex& anagram_index() const { return anagram_index_; }
  const LetterShares& shares(Tile letter) const { return shares_[letter]; }

  int size() const { return static_cast<int>(words_.size()); }
  /// In alphabetical order.
  Word word(int index) const { return Word(words_[index]); }
  bool contains(const Word& word) const;

  /// The words that use all of the tiles or, if `partial`, some. Longest first, then alphabetical.
  std::vector<Word> anagrams(std::span<const Tile> tiles, bool partial) const;

  /// The stored form: a line of the letters, then each word as its letters' numbers and a zero.
  const std::string& packed() const { return words_.text(); }
  /// The SHA-256 of `packed`, which is the same however the words were saved.
  const std::string& id() const { return id_; }

 private:
  Alphabet alphabet_;
  PackedWords words_;
  Gaddag graph_;
  AnagramIndex anagram_index_;
  std::array<LetterShares, max_letters + 1> shares_;
  std::string id_;
};

}  // namespace gridhall::scrabble
