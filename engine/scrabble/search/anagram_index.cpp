#include "engine/scrabble/search/anagram_index.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::size_t filter_bits_per_key = 16;

}  // namespace

KeyFilter KeyFilter::of_every_key() {
  KeyFilter filter(0);
  filter.words_.front() = ~std::uint64_t{0};
  return filter;
}

AnagramTable::AnagramTable(std::span<const Tile* const> words, int length)
    : filters_{KeyFilter(words.size() * filter_bits_per_key),
               KeyFilter(words.size() * filter_bits_per_key * length * 3 / 4),
               KeyFilter::of_every_key()},
      places_(words.size() * 3 / 2 + 1),
      record_size_(sizeof(Tag) + length) {
  struct Entry {
    AnagramKey key;
    std::uint32_t word;
  };
  std::vector<Entry> entries;
  entries.reserve(words.size());
  for (std::uint32_t number = 0; number < words.size(); ++number) {
    const std::span<const Tile> word(words[number], length);
    AnagramKey key = 0;
    for (const Tile letter : word) key += tile_keys[letter];
    filters_[0].add(key);
    for (const Tile letter : word) filters_[1].add(key - tile_keys[letter]);
    entries.push_back({key, number});
  }
  std::ranges::sort(entries, {}, &Entry::key);

  std::size_t end = 0;
  for (const Entry& entry : entries) end = std::max(end, place_of(entry.key)) + 1;
  records_.reserve((std::max<std::size_t>(end, places_) + spare_records) * record_size_);
  for (const auto [key, word] : entries) {
    const std::size_t start = std::max(records_.size(), place_of(key) * record_size_);
    records_.resize(start + record_size_);
    const Tag tag = tag_of(key);
    std::memcpy(&records_[start], &tag, sizeof tag);
    std::copy_n(words[word], length, &records_[start + sizeof tag]);
  }
  records_.resize(records_.capacity());
}

AnagramIndex::AnagramIndex(std::span<const Word> words) {
  std::array<std::vector<const Tile*>, max_board_size + 1> by_length;
  for (const Word& word : words) by_length[word.size()].push_back(word.begin());
  tables_.reserve(by_length.size());
  for (int length = 0; length <= max_board_size; ++length) {
    tables_.emplace_back(by_length[length], length);
  }
}

}  // namespace gridhall::scrabble
