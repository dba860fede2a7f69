#include "engine/scrabble/layout.hpp"

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

Square read_start_line(std::string_view line) {
  const std::vector<std::string_view> numbers = split(line, ", \t");
  if (numbers.size() == 2) {
    const std::optional<int> row = read_integer(numbers[0], 0, max_board_size - 1);
    const std::optional<int> column = read_integer(numbers[1], 0, max_board_size - 1);
    if (row && column) return {*row, *column};
  }
  reject("the start square must be written as \"ROW, COLUMN\", each from 0 to {}, not \"{}\"",
         max_board_size - 1, excerpt(line));
}

/// Editors add and strip the spaces that end a line. Unless the rows make a square as they stand,
/// the board is as wide as its premiums reach, and empty lines count only if it needs them.
void turn_spaces_into_dots(std::vector<std::string>& rows) {
  std::size_t size = rows.size();
  if (std::ranges::any_of(rows, [&](auto& row) { return row.size() != size; })) {
    size = 0;
    for (std::string& row : rows) {
      row.erase(row.find_last_not_of(" \t") + 1);
      size = std::max(size, row.size());
    }
    if (rows.size() - std::ranges::count(rows, "") == size) std::erase(rows, "");
    while (rows.size() > size && rows.back().empty()) rows.pop_back();
  }
  if (size > max_board_size) return;
  for (std::string& row : rows) {
    row.resize(size, ' ');
    std::ranges::replace(row, ' ', '.');
  }
}

void drop_white_space(std::vector<std::string>& rows) {
  for (std::string& row : rows) std::erase_if(row, [](char c) { return c == ' ' || c == '\t'; });
  std::erase(rows, "");
}

}  // namespace

Layout::Layout(const std::vector<std::string>& rows, Square start)
    : size_(static_cast<int>(rows.size())), start_(start) {
  if (size_ < min_size || size_ > max_board_size) {
    reject("a board has {} to {} rows, not {}", min_size, max_board_size, rows.size());
  }
  for (int row = 0; row < size_; ++row) {
    int column = 0;
    for (const std::string_view symbol : code_points(rows[row])) {
      const auto premium = std::ranges::find(premiums, symbol.front(), &Premium::symbol);
      if (premium == premiums.end()) {
        reject("row {} has \"{}\", which is none of the squares . ' \" ^ - = ~", row + 1,
               excerpt(symbol));
      }
      if (column < size_) squares_[{row, column}] = *premium;
      ++column;
    }
    if (column != size_) {
      reject("row {} has {} squares, but a board of {} rows needs {}", row + 1, column, size_,
             size_);
    }
  }
  if (std::min(start.row, start.column) < 0 || std::max(start.row, start.column) >= size_) {
    reject("the start square is off the board");
  }
}

std::vector<std::string> Layout::rows() const {
  std::vector<std::string> rows(size_);
  for (int row = 0; row < size_; ++row) {
    for (int column = 0; column < size_; ++column) rows[row] += at({row, column}).symbol;
  }
  return rows;
}

Layout read_layout(std::string_view text) {
  if (!is_utf8(text)) reject("it is not UTF-8 text");
  std::optional<Square> start;
  std::vector<std::string> rows;
  for (const std::string_view line : file_lines(text)) {
    if (rows.empty() && !start && (line.empty() || line.starts_with('#'))) continue;
    if (rows.empty() && !start && !trim(line).empty() && is_digit(trim(line).front())) {
      start = read_start_line(line);
    } else {
      rows.emplace_back(line);
    }
  }
  if (std::ranges::any_of(rows, [](auto& row) { return row.find('.') != std::string::npos; })) {
    drop_white_space(rows);
  } else {
    turn_spaces_into_dots(rows);
  }
  const int centre = static_cast<int>(rows.size() / 2);
  return {rows, start.value_or(Square{centre, centre})};
}

}  // namespace gridhall::scrabble
