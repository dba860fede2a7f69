#include "server/cli/terminal/csv.hpp"

#include <fmt/format.h>

#include <fstream>

#include "engine/text.hpp"
#include "server/cli/terminal/spreadsheet_text.hpp"

namespace gridhall::cli {
namespace {

std::string csv_cell(const Json& cell) {
  if (!cell.is_string()) return cell.is_null() ? "" : to_line(cell);
  std::string quoted = "\"";
  for (const char symbol : marked_as_text(printable(cell.get<std::string>())))
    quoted.append(symbol == '"' ? 2 : 1, symbol);
  return quoted + '"';
}

}  // namespace

std::string csv_row(const Json& cells) {
  std::vector<std::string> texts;
  for (const Json& cell : cells) texts.push_back(csv_cell(cell));
  return fmt::format("{}\r\n", fmt::join(texts, ","));
}

void save_file(const std::filesystem::path& path, std::string_view content, bool append) {
  std::error_code failure;
  std::filesystem::create_directories(path.parent_path(), failure);
  std::ofstream file(path, std::ios::binary | (append ? std::ios::app : std::ios::trunc));
  if (!failure && (file << content).flush()) return;
  throw std::system_error(failure ? failure : std::error_code(errno, std::generic_category()),
                          "cannot write " + path.string());
}

}  // namespace gridhall::cli
