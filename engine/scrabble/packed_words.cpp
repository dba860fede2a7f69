#include "engine/scrabble/packed_words.hpp"

namespace gridhall::scrabble {

PackedWords::PackedWords(std::string heading, std::vector<Word> words) : text_(std::move(heading)) {
  if (!std::ranges::is_sorted(words)) std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  std::size_t bytes = text_.size();
  for (const Word& word : words) bytes += word.size() + 1;
  text_.reserve(bytes);
  starts_.reserve(words.size() + 1);
  for (const Word& word : words) {
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
    text_.append(reinterpret_cast<const char*>(word.begin()), word.size()).push_back('\0');
  }
  starts_.push_back(static_cast<std::uint32_t>(text_.size()));
}

}  // namespace gridhall::scrabble
