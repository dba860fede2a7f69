#include "engine/scrabble/lexicon.hpp"

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

std::string line_of_letters(const Alphabet& alphabet) {
  std::string line;
  for (const auto& [capital, small] : alphabet.letters()) {
    line += fmt::format("{}/{} ", capital, small);
  }
  line.back() = '\n';
  return line;
}

std::span<const Tile> as_tiles(std::string_view bytes) {
  return {reinterpret_cast<const Tile*>(bytes.data()), bytes.size()};
}

std::array<LetterShares, max_letters + 1> shares_in(const PackedWords& words) {
  std::array<LetterShares, max_letters + 1> shares;
  std::array<std::int64_t, 3> totals{};
  for (std::uint32_t index = 0; index < words.size(); ++index) {
    const std::span<const Tile> word = words[index];
    if (word.size() > rack_size + 1) continue;
    for (std::size_t i = 0; i < word.size(); ++i) {
      const int place = (i > 0) + (i == word.size() - 1);
      ++shares[word[i]].by_place[place];
      ++totals[place];
    }
  }
  for (LetterShares& letter : shares) {
    for (int place = 0; int& count : letter.by_place) {
      count = static_cast<int>(std::int64_t{count} * LetterShares::whole /
                               std::max<std::int64_t>(totals[place++], 1));
    }
  }
  return shares;
}

struct AnagramSearch {
  const Gaddag& graph;
  int shortest;
  TileCounts left{};
  Word word;
  std::vector<Word> found;

  void extend(Gaddag::Node node) {
    if (node.is_word() && word.size() >= shortest) found.push_back(word);
    for (LetterSet letters = graph.letters(node); letters != 0;) {
      const Tile letter = take_first(letters);
      // A blank is spent only when it must be, so each word is reached once.
      int& supply = left[left[letter] > 0 ? letter : blank];
      if (supply == 0) continue;
      --supply;
      word.push_back(letter);
      extend(graph.next(node, letter));
      word.pop_back();
      ++supply;
    }
  }
};

}  // namespace

Lexicon::Lexicon(Alphabet alphabet, std::vector<Word> words)
    : alphabet_(std::move(alphabet)),
      words_(line_of_letters(alphabet_), std::move(words)),
      graph_(words_),
      anagram_index_(words_),
      shares_(shares_in(words_)),
      id_(sha256_hex(packed())) {}

Lexicon Lexicon::unpack(std::string_view packed) {
  const auto require = [](bool holds) {
    if (!holds) reject("a stored word list is damaged");
  };
  const std::size_t line_end = packed.find('\n');
  require(line_end != std::string_view::npos);
  std::vector<Letter> letters;
  for (const std::string_view letter : split(packed.substr(0, line_end))) {
    const std::vector<std::string_view> forms = parts(letter, '/');
    require(forms.size() == 2);
    letters.push_back({std::string(forms[0]), std::string(forms[1])});
  }
  std::vector<Word> words;
  for (const std::string_view word : split(packed.substr(line_end + 1), {"\0", 1})) {
    require(word.size() >= 2 && word.size() <= max_board_size &&
            std::ranges::max(as_tiles(word)) <= letters.size());
    words.emplace_back(as_tiles(word));
  }
  return {Alphabet(std::move(letters)), std::move(words)};
}

bool Lexicon::contains(const Word& word) const {
  Gaddag::Node node = graph_.forward_root();
  for (const Tile letter : word) node = graph_.next(node, letter);
  return node.is_word();
}

std::vector<Word> Lexicon::anagrams(std::span<const Tile> tiles, bool partial) const {
  AnagramSearch search{graph_, partial ? 0 : static_cast<int>(tiles.size())};
  for (const Tile tile : tiles) ++search.left[tile];
  search.extend(graph_.forward_root());
  std::ranges::sort(search.found, [](const Word& one, const Word& other) {
    return one.size() != other.size() ? one.size() > other.size() : one < other;
  });
  return std::move(search.found);
}

}  // namespace gridhall::scrabble
