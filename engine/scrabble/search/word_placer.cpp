#include "engine/scrabble/search/word_placer.hpp"

namespace gridhall::scrabble {

WordPlacer::WordPlacer(const Board& board, const CrossChecks& checks, const Rack& rack,
                       const Rules& rules, const Valuation& valuation, Shortlist& shortlist)
    : board_(board), checks_(checks), rules_(rules), valuation_(valuation), shortlist_(shortlist) {
  for (int place = 0; const Tile tile : rack) {
    rack_places_[tile] |= static_cast<std::uint8_t>(1U << place++);
  }
}

void WordPlacer::place(const Play& word, const Subset& subset) {
  play_ = word;
  bonus_ = subset.bonus;
  slot_count_ = 0;
  int in_word = 0;
  int across = 0;
  int multiplier = 1;
  std::array<int, rack_size> cross_multipliers{};
  for (int index = 0; index < word.tiles.size(); ++index) {
    const Square square = word.square(index);
    if (board_.filled(square)) {
      in_word += rules_.tiles->value(board_.at(square));
      play_.tiles[index] = no_tile;
      continue;
    }
    const Premium premium = rules_.layout->at(square);
    const CrossCheck& check = checks_.at(square, word.direction);
    multiplier *= premium.word;
    across += check.points * premium.word;
    cross_multipliers[slot_count_] = check.has_word * premium.word;
    slots_[slot_count_++] = {index, premium.letter};
  }
  // One tile that makes two words counts as a play across.
  if (slot_count_ == 1 && word.direction == Direction::down && cross_multipliers[0] != 0) return;
  for (int slot = 0; slot < rack_size; ++slot) {
    slots_[slot].weight *= slot < slot_count_ ? multiplier + cross_multipliers[slot] : 0;
  }
  assign_tiles(0, subset.mask, in_word * multiplier + across);
}

void WordPlacer::assign_tiles(int slot, RackMask tiles_left, int score) {
  if (slot == slot_count_) return offer(score);
  const auto [index, weight] = slots_[slot];
  const Tile letter = play_.tiles[index];
  if (const RackMask held = tiles_left & rack_places_[letter]; held != 0) {
    assign_tiles(slot + 1, tiles_left ^ (held & -held),
                 score + weight * rules_.tiles->value(letter));
  }
  if (const RackMask held = tiles_left & rack_places_[blank]; held != 0) {
    play_.tiles[index] = as_blank(letter);
    assign_tiles(slot + 1, tiles_left ^ (held & -held),
                 score + weight * rules_.tiles->value(blank));
    play_.tiles[index] = letter;
  }
}

void WordPlacer::offer(int score) {
  const Equity equity = score * one_point + bonus_;
  if (equity < shortlist_.threshold()) return;
  play_.score = score + (slot_count_ == rack_size ? rules_.bingo_bonus : 0);
  shortlist_.offer({play_, equity - (valuation_.penalty ? valuation_.penalty(play_) : 0)});
}

}  // namespace gridhall::scrabble
