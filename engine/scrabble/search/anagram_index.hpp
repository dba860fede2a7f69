#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/scrabble/packed_words.hpp"

namespace gridhall::scrabble {

/// Stands for some letters in any order: the sum of a random number for each. So the key of rack
/// tiles and board tiles together is one addition.
using AnagramKey = std::uint32_t;

/// A blank that has no letter yet adds nothing.
inline constexpr std::array<AnagramKey, max_letters + 1> tile_keys = [] {
  std::array<AnagramKey, max_letters + 1> keys{};
  std::uint64_t state = 1;
  for (AnagramKey& key : std::span(keys).subspan(1)) {
    state = (state ^ state >> 29) * 0xD1342543DE82EF95 + 0x9E3779B97F4A7C15;
    key = static_cast<AnagramKey>(state >> 32);
  }
  return keys;
}();

constexpr AnagramKey anagram_key(std::span<const Tile> word) {
  AnagramKey key = 0;
  for (const Tile letter : word) key += tile_keys[letter];
  return key;
}

/// A Bloom filter that answers from one machine word.
class KeyFilter {
 public:
  explicit KeyFilter(std::size_t bits) : words_(bits / 64 + 1), size_(words_.size()) {}
  static KeyFilter of_every_key();

  void add(AnagramKey key) { words_[place_of(key)] |= bits_of(key); }
  void prefetch(AnagramKey key) const { __builtin_prefetch(&words_[place_of(key)]); }
  bool may_hold(AnagramKey key) const { return (bits_of(key) & ~words_[place_of(key)]) == 0; }

 private:
  /// Four bits each. Turning one of these costs less than setting four bits.
  static constexpr std::array<std::uint64_t, 64> patterns = [] {
    std::array<std::uint64_t, 64> all{};
    std::uint64_t state = 1;
    for (std::uint64_t& pattern : all) {
      while (std::popcount(pattern) < 4) {
        state = state * 0xD1342543DE82EF95 + 1;
        pattern |= std::uint64_t{1} << (state >> 58);
      }
    }
    return all;
  }();

  std::size_t place_of(AnagramKey key) const { return key * size_ >> 32; }
  static std::uint64_t bits_of(AnagramKey key) {
    return std::rotl(patterns[key >> 6 & 63], static_cast<int>(key & 63));
  }

  std::vector<std::uint64_t> words_;
  std::uint64_t size_;
};

/// Finds the words of one length by their letters in any order. Nearly every question has the
/// answer "none", which filters give. Any answer may include words that merely share a key.
class AnagramTable {
 public:
  /// Each further blank would multiply the lookups by the size of the alphabet.
  static constexpr int max_blanks = 2;

  struct Entry {
    AnagramKey key;
    std::uint32_t word;
  };

  /// The entries are in the order of their keys, and for words of this length.
  AnagramTable(std::span<const Entry> entries, const PackedWords& words, int length);

  int length() const { return static_cast<int>(record_size_ - sizeof(Tag)); }

  /// Holds the keys of the letters that make a word with so many blanks.
  const KeyFilter& filter(int blanks) const { return filters_[blanks]; }

  /// The letters from `first` to `last` that one of the blanks may stand for. With no branch, the
  /// lookups all wait for memory at once.
  LetterSet blank_letters(AnagramKey key, int blanks, Tile first, Tile last) const {
    LetterSet letters = 0;
    for (int letter = last; letter >= first; --letter)
      letters = 2 * letters + filter(blanks - 1).may_hold(key + tile_keys[letter]);
    return letters << first;
  }

  /// Starts to fetch from memory what `each_word` will read.
  void prefetch(AnagramKey key) const {
    __builtin_prefetch(home_of(key));
    __builtin_prefetch(home_of(key) + spare_records * record_size_);
  }

  /// Calls `visit` with the letters of each word of this key.
  template <typename Visit>
  void each_word(AnagramKey key, Visit visit) const {
    const Tile* record = home_of(key);
    while (tag_at(record) > tag_of(key)) record += record_size_;
    for (; tag_at(record) == tag_of(key); record += record_size_) visit(record + sizeof(Tag));
  }

 private:
  /// It falls as the key rises, and is never the 0 of an empty record.
  using Tag = std::uint32_t;
  /// The table ends with so many empty ones.
  static constexpr std::size_t spare_records = 3;

  static Tag tag_of(AnagramKey key) { return ~key | 1; }
  static Tag tag_at(const Tile* record) {
    Tag tag = 0;
    std::memcpy(&tag, record, sizeof tag);
    return tag;
  }
  std::size_t place_of(AnagramKey key) const { return key * places_ >> 32; }
  const Tile* home_of(AnagramKey key) const { return &records_[place_of(key) * record_size_]; }

  /// By the number of blanks: of the words, of the words less any one letter, and of everything.
  std::array<KeyFilter, max_blanks + 1> filters_;
  std::uint64_t places_;
  std::size_t record_size_;
  /// A tag and the letters for each word. They are in the order of their keys, each at its key's
  /// place or as soon after as there is room, so a lookup waits for memory only once.
  std::vector<Tile> records_;
};

/// A table for each length, so that the short words, which are asked for most, stay in the cache.
class AnagramIndex {
 public:
  explicit AnagramIndex(const PackedWords& words);

  const AnagramTable& of_length(int length) const { return tables_[length]; }

 private:
  std::vector<AnagramTable> tables_;
};

}  // namespace gridhall::scrabble
