#include "engine/scrabble/search/anagram_index.hpp"

#include <numeric>

namespace gridhall::scrabble {
namespace {

constexpr std::size_t filter_bits_per_key = 16;

AnagramKey key_of(const Word& word) {
  AnagramKey key = 0;
  for (const Tile letter : word) key += tile_keys[letter];
  return key;
}

}  // namespace

AnagramTable::AnagramTable(std::span<const Word* const> words, int length)
    : filters_{KeyFilter(words.size() * filter_bits_per_key),
               KeyFilter(words.size() * filter_bits_per_key * length * 3 / 4)},
      bucket_count_(words.size() + 1),
      record_size_(1 + length),
      starts_(bucket_count_ + 1),
      records_(words.size() * record_size_) {
  for (const Word* word : words) {
    const AnagramKey key = key_of(*word);
    filters_[0].add(key);
    for (const Tile letter : *word) filters_[1].add(key - tile_keys[letter] + tile_keys[blank]);
    starts_[bucket_of(key)] += record_size_;
  }
  // Each bucket is filled from its end, which leaves its start behind.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Word* word : words) {
    const AnagramKey key = key_of(*word);
    Tile* const record = &records_[starts_[bucket_of(key)] -= record_size_];
    record[0] = static_cast<Tile>(key);
    std::ranges::copy(*word, record + 1);
  }
}

AnagramIndex::AnagramIndex(std::span<const Word> words) {
  std::array<std::vector<const Word*>, max_board_size + 1> by_length;
  for (const Word& word : words) by_length[word.size()].push_back(&word);
  tables_.reserve(by_length.size());
  for (int length = 0; length <= max_board_size; ++length) {
    tables_.emplace_back(by_length[length], length);
  }
}

}  // namespace gridhall::scrabble
