#include "engine/scrabble/gentle.hpp"

#include <unordered_map>

#include "engine/scrabble/built_in.hpp"
#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/placement.hpp"
#include "engine/text.hpp"
#include "engine/words/common_words.hpp"

namespace gridhall::scrabble {
namespace {

bool is_common(const std::string& word, int vocabulary) {
  static const std::unordered_map<std::string_view, int> sizes = [] {
    std::unordered_map<std::string_view, int> found;
    for (const auto& [size, words] : common_words()) {
      for (const std::string_view known : split(words, "\n")) found.emplace(known, size);
    }
    return found;
  }();
  const auto entry = sizes.find(word);
  return entry != sizes.end() && entry->second <= vocabulary;
}

}  // namespace

std::optional<Play> gentle_play(const View& view, const Manner& manner, Random& random) {
  const bool english = scores_like_english(*view.rules.tiles);
  const auto knows = [&](const Word& word) {
    return english
               ? is_common(ascii_lower(view.rules.alphabet().spell_word(word)), manner.vocabulary)
               : word.size() <= manner.longest_foreign_word;
  };
  const int aim = manner.least_score +
                  static_cast<int>(random.below(manner.most_score - manner.least_score + 1));
  // Longer words keep the board open for the other player, and the game moving.
  const auto miss = [&](const Play& play) { return std::abs(play.score - aim) - play.placed(); };

  std::optional<Play> best;
  generate_plays(view.board, view.checks, view.rack, view.rules, [&](const Play& play) {
    if (best && miss(play) > miss(*best)) return;
    if (best && miss(play) == miss(*best) && !ranks_before(play, *best)) return;
    if (std::ranges::all_of(words_formed(play, view.board), knows)) best = play;
  });
  return best;
}

}  // namespace gridhall::scrabble
