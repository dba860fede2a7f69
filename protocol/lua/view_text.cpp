#include "protocol/lua/view_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/text.hpp"
#include "protocol/json/json.hpp"

namespace gridhall::lua {
namespace {

using Board = std::vector<std::vector<std::string>>;

std::string plain_text(const Json& value) {
  // A view may hold thousands, and the serialiser is slow to set up for each.
  if (value.is_number_integer()) return std::to_string(value.get<std::int64_t>());
  return printable(value.is_string() ? value.get<std::string>() : to_line(value));
}

bool is_one_line(const Json& value) {
  if (value.is_string()) return value.get_ref<const std::string&>().find('\n') == std::string::npos;
  return !value.is_structured();
}

/// Counts what is drawn of one view. That is done on the core's thread, and nobody reads so much.
class Allowance {
 public:
  /// Whether there is room for one more cell, item or line.
  bool take() { return --left_ >= 0; }
  bool ran_out() const { return left_ < 0; }

 private:
  int left_ = most_values_drawn;
};

std::string joined_items(const Json& list, Allowance& allowance) {
  std::string text = list.empty() ? "none" : "";
  for (auto item = list.begin(); item != list.end() && allowance.take(); ++item)
    text.append(item == list.begin() ? "" : ", ").append(plain_text(*item));
  return text;
}

/// Each line is indented, so that none can pass for the server's own.
void add_readable(std::string& text, const std::string& label, const Json& value, int depth,
                  Allowance& allowance) {
  if (!allowance.take()) return;
  const std::string indent(std::size_t{2} * depth, ' ');
  const std::string head = indent + (label.empty() ? "" : label + ": ");
  if (is_one_line(value)) {
    text += head + plain_text(value) + '\n';
  } else if (value.is_array() && std::all_of(value.begin(), value.end(), is_one_line)) {
    text += head + joined_items(value, allowance) + '\n';
  } else {
    if (!label.empty()) text += indent + label + ":\n";
    const int inner = label.empty() ? depth : depth + 1;
    if (value.is_string()) {
      for (const std::string_view line : split(value.get_ref<const std::string&>(), "\r\n")) {
        if (allowance.take())
          text += std::string(std::size_t{2} * inner, ' ') + printable(line) + '\n';
      }
      return;
    }
    for (int number = 1; const auto& item : value.items()) {
      if (allowance.ran_out()) return;
      add_readable(text, value.is_array() ? std::to_string(number++) : printable(item.key()),
                   item.value(), inner, allowance);
    }
  }
}

std::string text_of_cell(const Json& cell) {
  if (cell.is_boolean()) return cell == true ? "#" : ".";
  const std::string text = plain_text(cell);
  return trim(text).empty() || cell.is_null() ? "." : text;
}

/// Null unless it is a list of rows, each a list of cells or a string of them.
const Json* grid_in(const Json& view) {
  const Json* grid = member_of(view, "grid");
  const auto is_row = [](const Json& row) { return row.is_string() || row.is_array(); };
  const bool has_rows = grid != nullptr && grid->is_array() && !grid->empty();
  return has_rows && std::all_of(grid->begin(), grid->end(), is_row) ? grid : nullptr;
}

Board board_of(const Json& grid, Allowance& allowance) {
  Board board;
  for (auto row = grid.begin(); row != grid.end() && allowance.take(); ++row) {
    std::vector<std::string>& cells = board.emplace_back();
    const auto add_cells = [&](const auto& all) {
      for (auto cell = all.begin(); cell != all.end() && allowance.take(); ++cell)
        cells.push_back(text_of_cell(*cell));
    };
    row->is_string() ? add_cells(code_points(row->get_ref<const std::string&>())) : add_cells(*row);
  }
  return board;
}

/// Adds the letters or numbers by which moves name squares. Not all `rows` may be on the board.
void label_board(Board& board, std::size_t rows, std::string_view naming) {
  const std::size_t columns = board.front().size();
  if (naming.empty()) return;
  std::vector<std::string> heading{""};
  for (std::size_t column = 0; column < columns; ++column) {
    heading.push_back(naming.starts_with("a1") && column < 26
                          ? std::string(1, static_cast<char>('a' + column))
                          : std::to_string(column + 1));
  }
  for (std::size_t row = 0; row < board.size(); ++row) {
    const std::size_t number = naming == "cell"    ? row * columns + 1
                               : naming == "a1_up" ? rows - row
                                                   : row + 1;
    board[row].insert(board[row].begin(), naming == "column" ? "" : std::to_string(number));
  }
  if (naming != "cell") board.insert(board.begin(), std::move(heading));
}

std::string draw_cells(const Board& board) {
  constexpr int widest = 12;
  int width = 1;
  for (const auto& row : board) {
    for (const std::string& cell : row) width = std::clamp(display_width(cell), width, widest);
  }
  std::string text;
  for (const auto& row : board) {
    text += ' ';
    for (const std::string& cell : row)
      text += std::string(1 + std::max(width - display_width(cell), 0), ' ') + cell;
    text += '\n';
  }
  return text;
}

}  // namespace

std::string draw_view(const Json& state) {
  const Json& view = state.at("view");
  std::string text;
  Allowance allowance;
  if (const Json* grid = grid_in(view)) {
    Board board = board_of(*grid, allowance);
    label_board(board, grid->size(), state.value("squares", ""));
    text = draw_cells(board);
    for (const auto& item : view.items()) {
      if (item.key() != "grid")
        add_readable(text, printable(item.key()), item.value(), 1, allowance);
    }
  } else if (!view.empty()) {
    add_readable(text, "", view, 1, allowance);
  }
  if (allowance.ran_out()) text += "The rest is too long to draw. As JSON, state has all of it.\n";
  return text;
}

std::string listed_moves(const std::vector<std::string_view>& moves) {
  constexpr std::size_t most_listed = 100;
  std::vector<std::string> listed;
  for (const std::string_view move : std::span(moves).first(std::min(moves.size(), most_listed))) {
    const bool is_one_word = !move.empty() && move.find(' ') == move.npos;
    listed.push_back(is_one_word ? printable(move) : '"' + printable(move) + '"');
  }
  if (moves.size() > most_listed)
    listed.push_back(fmt::format("and {} more", moves.size() - most_listed));
  return fmt::to_string(fmt::join(listed, " "));
}

std::string tell_move(const Json& event) {
  const auto move = optional_at<std::string>(event, "move");
  const std::string text = event.value("text", "");
  return fmt::format("{} {}{}\n", event.value("player", "Someone"),
                     move ? "plays " + printable(*move) : "moves",
                     text.empty() ? "." : ": " + printable(text));
}

}  // namespace gridhall::lua
