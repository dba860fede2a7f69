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

AnagramTable::AnagramTable(std::span<const Entry> entries, const PackedWords& words, int length)
    : filters_{KeyFilter(entries.size() * filter_bits_per_key),
               KeyFilter(entries.size() * filter_bits_per_key * length * 3 / 4),
               KeyFilter::of_every_key()},
      places_(entries.size() * 4 / 3 + 1),
      record_size_(sizeof(Tag) + length) {
  std::size_t end = 0;
  for (const Entry& entry : entries) end = std::max(end, place_of(entry.key)) + 1;
  records_.resize((std::max<std::size_t>(end, places_) + spare_records) * record_size_);
  for (std::size_t place = 0; const auto [key, word] : entries) {
    filters_[0].add(key);
    for (const Tile letter : words[word]) filters_[1].add(key - tile_keys[letter]);
    place = std::max(place, place_of(key));
    Tile* const record = &records_[place++ * record_size_];
    const Tag tag = tag_of(key);
    std::memcpy(record, &tag, sizeof tag);
    std::ranges::copy(words[word], record + sizeof tag);
  }
}

AnagramIndex::AnagramIndex(const PackedWords& words) {
  std::array<std::size_t, max_board_size + 1> counts{};
  for (std::uint32_t word = 0; word < words.size(); ++word) ++counts[words[word].size()];
  std::vector<AnagramTable::Entry> entries;
  entries.reserve(std::ranges::max(counts));
  tables_.reserve(counts.size());
  for (int length = 0; length <= max_board_size; ++length) {
    entries.clear();
    for (std::uint32_t word = 0; entries.size() < counts[length]; ++word) {
      if (std::ssize(words[word]) == length) entries.push_back({anagram_key(words[word]), word});
    }
    std::ranges::sort(entries, {}, &AnagramTable::Entry::key);
    tables_.emplace_back(entries, words, length);
  }
}

}  // namespace gridhall::scrabble
