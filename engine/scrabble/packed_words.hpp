#pragma once

#include <string>
#include <vector>

#include "engine/scrabble/tile.hpp"

namespace gridhall::scrabble {

/// Distinct words in alphabetical order, in half the room that `Word`s would take.
class PackedWords {
 public:
  /// The words may come in any order and repeat. `heading` starts the text.
  PackedWords(std::string heading, std::vector<Word> words);

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size()) - 1; }
  std::span<const Tile> operator[](std::uint32_t index) const {
    return {tiles() + starts_[index], tiles() + starts_[index + 1] - 1};
  }

  /// The heading, then each word as its letters' numbers and a zero.
  const std::string& text() const { return text_; }
  /// Where a word starts in the text.
  std::uint32_t start_of(std::uint32_t index) const { return starts_[index]; }
  /// What the text has there, or `no_tile` if that is outside a word.
  Tile tile_at(std::uint32_t place) const { return place < starts_[0] ? no_tile : tiles()[place]; }

 private:
  const Tile* tiles() const { return reinterpret_cast<const Tile*>(text_.data()); }

  std::string text_;
  /// With one more for the end of the last.
  std::vector<std::uint32_t> starts_;
};

}  // namespace gridhall::scrabble
