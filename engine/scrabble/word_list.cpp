#include "engine/scrabble/word_list.hpp"

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/lexicon.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

/// A line that is neither empty nor a comment.
struct Entry {
  std::string_view line;
  std::string_view word;
  /// Whether a definition, or the rest of a title, follows the word.
  bool has_more = false;
};

std::vector<Entry> entries_of(std::string_view text) {
  // With the commas and quotes of a list saved from a spreadsheet.
  const auto is_gap = [](char c) {
    return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"';
  };
  const std::vector<std::string_view> lines = file_lines(text);
  std::vector<Entry> entries;
  entries.reserve(lines.size());
  for (const std::string_view line : lines) {
    const auto start = std::ranges::find_if_not(line, is_gap);
    if (start == line.end() || *start == '#') continue;
    const auto end = std::find_if(start, line.end(), is_gap);
    entries.push_back({line, {start, end}, !std::all_of(end, line.end(), is_gap)});
  }
  return entries;
}

enum class WordCase { upper, lower, mixed };

WordCase case_of(const Entry& entry) {
  if (entry.word == lower_case(entry.word)) return WordCase::lower;
  return entry.word == upper_case(entry.word) ? WordCase::upper : WordCase::mixed;
}

/// A title reads like a word and its definition, so only the lines below can tell them apart:
/// a title breaks their letter case, or their order, or their habit of having no definitions.
bool is_title(const Entry& entry, std::span<const Entry> body) {
  const auto key = [](const Entry& one) { return lower_case(one.word); };
  const WordCase usual = case_of(body.front());
  const bool breaks_case = case_of(entry) != usual && std::ranges::all_of(body, [&](auto& one) {
                             return case_of(one) == usual;
                           });
  const bool sorted = std::ranges::is_sorted(body, {}, key);
  const bool breaks_order = sorted && key(entry) > key(body.front());
  if (!entry.has_more) {
    const bool is_heading = key(entry) == "word" || key(entry) == "words";
    return (breaks_case || breaks_order) && (is_heading || case_of(entry) == WordCase::mixed);
  }
  return breaks_case || breaks_order || (!sorted && std::ranges::none_of(body, &Entry::has_more));
}

std::size_t count_titles(std::span<const Entry> entries) {
  constexpr std::size_t most_titles = 3;
  constexpr std::size_t sample_size = 100;
  const std::size_t candidates = std::min(most_titles, entries.size() / 2);
  std::span<const Entry> body = entries.subspan(candidates);
  body = body.first(std::min(body.size(), sample_size));
  std::size_t titles = 0;
  while (titles < candidates && is_title(entries[titles], body)) ++titles;
  return titles;
}

SkipReason why_unreadable(std::string_view word, const Alphabet& alphabet) {
  if (!is_utf8(word) || word.find('\0') != std::string_view::npos) return SkipReason::not_utf8;
  const std::string storage = composed(word);
  for (std::string_view rest = storage; !rest.empty();) {
    if (!alphabet.take(rest, Joining::always)) return SkipReason::unknown_letter;
  }
  return SkipReason::too_long;
}

std::string describe(SkipReason reason) {
  switch (reason) {
    case SkipReason::title:
      return "as a title";
    case SkipReason::too_short:
      return "of one letter";
    case SkipReason::too_long:
      return fmt::format("of over {} letters", max_board_size);
    case SkipReason::unknown_letter:
      return "with a character that the tile set lacks";
    case SkipReason::not_utf8:
      return "not in UTF-8";
  }
  return {};
}

}  // namespace

void WordList::add(const Word& word) {
  if (words.size() == Lexicon::max_words) reject("it has over {} words", Lexicon::max_words);
  words.push_back(word);
}

void WordList::skip(SkipReason reason, std::string_view entry) {
  if (Skipped& kind = skipped[reason]; kind.count++ == 0) kind.example = excerpt(entry);
}

std::string WordList::report() const {
  std::string text;
  for (const auto& [reason, kind] : skipped) {
    text += fmt::format("{} {} {} ({}\"{}\")", text.empty() ? "skipped" : ",", kind.count,
                        describe(reason), kind.count > 1 ? "such as " : "", kind.example);
  }
  return text;
}

void WordList::check_usable() const {
  int unusable = 0;
  for (const auto& [reason, kind] : skipped) unusable += kind.count;
  if (unusable > std::ssize(words)) {
    reject("only {} of its {} entries are usable words: {}", words.size(), words.size() + unusable,
           report());
  }
  if (words.empty()) reject("it has no words");
}

WordList read_word_list(std::string_view text, const Alphabet& alphabet) {
  const std::vector<Entry> entries = entries_of(text);
  const std::size_t titles = count_titles(entries);
  WordList list;
  list.words.reserve(std::min<std::size_t>(entries.size(), Lexicon::max_words));
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    const std::optional<Word> word = alphabet.read_word(entry.word);
    if (i < titles) {
      list.skip(SkipReason::title, entry.line);
    } else if (!word) {
      list.skip(why_unreadable(entry.word, alphabet), entry.word);
    } else if (word->size() < 2) {
      list.skip(SkipReason::too_short, entry.word);
    } else {
      list.add(*word);
    }
  }
  list.check_usable();
  return list;
}

}  // namespace gridhall::scrabble
