#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/scrabble/tile.hpp"

namespace gridhall::scrabble {

/// Stands for some tiles in any order: the sum of a random number for each. So the key of rack
/// tiles and board tiles together is one addition.
using AnagramKey = std::uint32_t;

inline constexpr std::array<AnagramKey, max_letters + 1> tile_keys = [] {
  std::array<AnagramKey, max_letters + 1> keys{};
  std::uint64_t state = 1;
  for (AnagramKey& key : keys) {
    state = (state ^ state >> 29) * 0xD1342543DE82EF95 + 0x9E3779B97F4A7C15;
    key = static_cast<AnagramKey>(state >> 32);
  }
  return keys;
}();

constexpr AnagramKey with_blank_named(AnagramKey key, Tile letter) {
  return key - tile_keys[blank] + tile_keys[letter];
}

/// A Bloom filter that answers from one machine word.
class KeyFilter {
 public:
  explicit KeyFilter(std::size_t bits) : words_(bits / 64 + 1), size_(words_.size()) {}

  void add(AnagramKey key) { words_[place_of(key)] |= bits_of(key); }
  bool may_hold(AnagramKey key) const { return (bits_of(key) & ~words_[place_of(key)]) == 0; }

 private:
  std::size_t place_of(AnagramKey key) const { return key * size_ >> 32; }
  static std::uint64_t bits_of(AnagramKey key) {
    constexpr std::uint64_t one = 1;
    return one << (key & 63) | one << (key >> 6 & 63) | one << (key >> 12 & 63);
  }

  std::vector<std::uint64_t> words_;
  std::uint64_t size_;
};

/// Finds the words of one length by their letters in any order. Nearly every question has the
/// answer "none", which filters give. Any answer may include words that merely share a key.
class AnagramTable {
 public:
  AnagramTable(std::span<const Word* const> words, int length);

  bool may_spell(AnagramKey key, bool counts_one_blank = false) const {
    return filters_[counts_one_blank].may_hold(key);
  }

  /// The letters from `first` to `last` that a blank in the key may stand for. With no branch, the
  /// lookups all wait for memory at once.
  LetterSet blank_letters(AnagramKey key, Tile first, Tile last, bool has_second_blank) const {
    LetterSet letters = 0;
    for (Tile letter = first; letter <= last; ++letter)
      letters |= LetterSet{may_spell(with_blank_named(key, letter), has_second_blank)} << letter;
    return letters;
  }

  /// Calls `visit` with the letters of each word of this key.
  template <typename Visit>
  void each_word(AnagramKey key, Visit visit) const {
    const std::size_t bucket = bucket_of(key);
    const Tile* const end = records_.data() + starts_[bucket + 1];
    for (const Tile* at = records_.data() + starts_[bucket]; at != end; at += record_size_) {
      if (at[0] == static_cast<Tile>(key)) visit(at + 1);
    }
  }

 private:
  std::size_t bucket_of(AnagramKey key) const { return key * bucket_count_ >> 32; }

  /// Of the words, and of the words with a blank for any one letter.
  std::array<KeyFilter, 2> filters_;
  std::uint64_t bucket_count_;
  int record_size_;
  /// Where each bucket starts in `records_`, and where the last one ends.
  std::vector<std::uint32_t> starts_;
  /// For each word, the low byte of its key and then its letters.
  std::vector<Tile> records_;
};

/// A table for each length, so that the short words, which are asked for most, stay in the cache.
class AnagramIndex {
 public:
  explicit AnagramIndex(std::span<const Word> words);

  const AnagramTable& of_length(int length) const { return tables_[length]; }

 private:
  std::vector<AnagramTable> tables_;
};

}  // namespace gridhall::scrabble
