#include "engine/scrabble/tile_set_file.hpp"

#include <charconv>
#include <cmath>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

using Cells = std::vector<std::string_view>;

/// Spreadsheets separate by comma, semicolon or tab according to their locale. No cell that is
/// read can hold any of those, so all three count.
Cells cells_of(std::string_view line) {
  Cells cells;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] == '"') quoted = !quoted;
    if (i < line.size() && (quoted || (line[i] != ',' && line[i] != ';' && line[i] != '\t'))) {
      continue;
    }
    std::string_view cell = trim(line.substr(start, i - start));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
      cell = trim(cell.substr(1, cell.size() - 2));
    }
    cells.push_back(cell);
    start = i + 1;
  }
  return cells;
}

bool is_filled(std::string_view cell) { return !cell.empty(); }
bool is_numeric(std::string_view cell) { return !cell.empty() && is_digit(cell.front()); }

struct Columns {
  std::size_t letter = 0;
  std::size_t count = 0;
  std::size_t value = 0;
  std::optional<std::size_t> small;
};

std::optional<Columns> columns_of_header(const Cells& header) {
  const auto column = [&](std::string_view names) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (std::ranges::count(split(names), ascii_lower(header[i])) != 0) return i;
    }
    return std::nullopt;
  };
  const auto letter = column("letter letters tile upper uppercase");
  const auto count = column("count quantity number frequency tiles");
  const auto value = column("value points score");
  if (!letter || !count || !value) return std::nullopt;
  return Columns{*letter, *count, *value, column("blank lower lowercase")};
}

Columns columns_of_tile_row(const Cells& row) {
  const std::size_t first = std::ranges::find_if(row, is_filled) - row.begin();
  if (is_numeric(row[first + 1])) return {first, first + 1, first + 2, std::nullopt};
  return {first, first + 2, first + 3, first + 1};
}

std::string_view cell_at(const Cells& row, std::size_t column) {
  return column < row.size() ? row[column] : std::string_view();
}

std::string_view without_brackets(std::string_view text) {
  return text.starts_with('[') && text.ends_with(']') ? text.substr(1, text.size() - 2) : text;
}

int read_amount(std::string_view cell, std::string_view name, int max) {
  // A spreadsheet may save 9 as 9.00 or 9E+00.
  double amount = -1;
  const char* const end = cell.data() + cell.size();
  if (std::from_chars(cell.data(), end, amount).ptr != end || amount < 0 || amount > max ||
      amount != std::floor(amount)) {
    reject("the {} must be a whole number from 0 to {}, not \"{}\"", name, max, excerpt(cell));
  }
  return static_cast<int>(amount);
}

class TileRows {
 public:
  void read(const Cells& row) {
    const auto filled = std::ranges::count_if(row, is_filled);
    if (filled == 0) return;
    if (!columns_) {
      if (filled < 3) return;  // a title
      if (std::ranges::none_of(row, is_numeric)) return read_header(row);
      columns_ = columns_of_tile_row(row);
    }
    read_tile(row, *columns_);
  }

  TileSet finish() {
    if (letters_.empty()) reject("there are no rows of letter, count and value");
    supplies_.insert(supplies_.begin(), blanks_.value_or(Supply{}));
    return {Alphabet(letters_), supplies_};
  }

 private:
  void read_header(const Cells& row) {
    columns_ = columns_of_header(row);
    // Guessing could swap the counts with the values.
    if (!columns_) reject("the header must name the columns letter, count and value");
  }

  void read_tile(const Cells& row, const Columns& columns) {
    const std::string_view name = without_brackets(cell_at(row, columns.letter));
    // It is too long to be a letter.
    if (ascii_lower(name).starts_with("total")) return;
    const Supply supply{read_amount(cell_at(row, columns.count), "count", TileSet::max_tiles),
                        read_amount(cell_at(row, columns.value), "value", TileSet::max_value)};
    if (name == "?" || ascii_lower(name) == "blank") {
      if (blanks_) reject("the blank is there twice");
      blanks_ = supply;
      return;
    }
    Letter letter = Letter::from(name);
    if (columns.small) {
      const std::string small = composed(without_brackets(cell_at(row, *columns.small)));
      if (!small.empty() && small != letter.capital) letter.small = small;
    }
    letters_.push_back(letter);
    supplies_.push_back(supply);
    // Checked row by row, so that a refusal names its line.
    static_cast<void>(Alphabet(letters_));
  }

  std::optional<Columns> columns_;
  std::optional<Supply> blanks_;
  std::vector<Letter> letters_;
  std::vector<Supply> supplies_;
};

}  // namespace

TileSet read_tile_set(std::string_view csv) {
  if (!is_utf8(csv)) reject("it is not UTF-8 text; save it as CSV UTF-8");
  TileRows rows;
  int number = 0;
  for (const std::string_view line : file_lines(csv)) {
    ++number;
    try {
      if (!line.starts_with('#')) rows.read(cells_of(line));
    } catch (const Refusal& refusal) {
      reject("line {}: {}", number, refusal.what());
    }
  }
  return rows.finish();
}

}  // namespace gridhall::scrabble
