#include "engine/scrabble/leaves/leaves_file.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

constexpr std::string_view cell_separators = ",; \t\"";

/// Reads `-1.5` or `-1,5`, rounded to hundredths.
Equity read_term(std::string_view text) {
  std::string_view digits = text;
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  const std::size_t mark = std::min(digits.find_first_of(".,"), digits.size());
  std::string fraction(digits.substr(std::min(mark + 1, digits.size())));
  constexpr int most = Leaves::max_term / one_point;
  const std::optional<int> whole =
      mark == 0 && !fraction.empty() ? 0 : read_integer(digits.substr(0, mark), 0, most);
  if (!whole || digits.starts_with('-') || !std::ranges::all_of(fraction, is_digit)) {
    reject("\"{}\" is not a number of points from -{} to {}", excerpt(text), most, most);
  }
  fraction.resize(3, '0');
  const Equity size = *whole * one_point + (std::stoi(fraction) + 5) / 10;
  if (size > Leaves::max_term) reject("{} is over the limit of {} points", excerpt(text), most);
  return negative ? -size : size;
}

std::string_view without_separators(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(cell_separators), text.size()));
  return text.substr(0, text.find_last_not_of(cell_separators) + 1);
}

bool is_leaves_heading(std::string_view line) {
  const std::string lower = ascii_lower(line);
  return split(lower, cell_separators) == std::vector<std::string_view>{"tiles", "term"};
}

void read_term_line(std::string_view line, const Alphabet& alphabet, Leaves& leaves,
                    std::vector<bool>& seen) {
  const std::string_view name = line.substr(0, line.find_first_of(cell_separators));
  const std::vector<Tile> tiles = alphabet.read_tiles(name);
  if (tiles.size() > Leaves::max_group) {
    reject("{} has more than {} tiles", excerpt(name), Leaves::max_group);
  }
  const std::size_t number = leaves.number_of(Rack(tiles));
  if (seen[number]) reject("the tiles {} have a term already", excerpt(name));
  seen[number] = true;
  leaves.set_term(number, read_term(without_separators(line.substr(name.size()))));
}

}  // namespace

std::string write_leaves(const Leaves& leaves, const Alphabet& alphabet) {
  std::string text = "tiles,term\n";
  for (const Rack& group : leaves.groups()) {
    const Equity term = leaves.term(leaves.number_of(group));
    if (term == 0) continue;
    text += fmt::format("{},{}{}.{:02}\n", alphabet.spell_tiles(group), term < 0 ? "-" : "",
                        std::abs(term) / one_point, std::abs(term) % one_point);
  }
  return text;
}

Leaves read_leaves(std::string_view text, const Alphabet& alphabet) {
  if (!is_utf8(text)) reject("it is not in UTF-8");
  Leaves leaves(alphabet.size());
  std::vector<bool> seen(leaves.size());
  bool past_heading = false;
  for (int number = 0; const std::string_view whole_line : file_lines(text)) {
    ++number;
    const std::string_view line = without_separators(whole_line);
    if (line.empty() || line.starts_with('#')) continue;
    if (!past_heading) {
      past_heading = is_leaves_heading(line);
      continue;
    }
    try {
      read_term_line(line, alphabet, leaves, seen);
    } catch (const Refusal& refusal) {
      reject("line {}: {}", number, refusal.what());
    }
  }
  // Other programs' tables look alike but list whole leaves' values, which must not be summed.
  if (!past_heading) reject("it lacks the heading \"tiles,term\" that gridhall train writes");
  return leaves;
}

}  // namespace gridhall::scrabble
