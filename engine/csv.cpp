#include "engine/csv.hpp"

#include <fmt/format.h>

#include "engine/refusal.hpp"
#include "engine/text.hpp"

namespace gridhall {

std::vector<std::vector<std::string>> read_csv(std::string_view text, char separator,
                                               std::optional<std::size_t> first_rows) {
  if (text.starts_with(csv_start)) text.remove_prefix(csv_start.size());
  std::vector<std::vector<std::string>> rows(1);
  std::string cell;
  bool quoted = false;
  for (std::size_t at = 0; at <= text.size() && rows.size() - 1 != first_rows; ++at) {
    const char symbol = at < text.size() ? text[at] : '\n';
    const bool ends_row = symbol == '\n' || symbol == '\r';
    if (symbol == '"' && quoted && text.substr(at).starts_with("\"\"")) {
      cell += text[at++];
    } else if (symbol == '"' && (quoted || cell.empty())) {
      quoted = !quoted;
    } else if (quoted || (symbol != separator && !ends_row)) {
      if (!cell.empty() || (symbol != ' ' && symbol != '\t')) cell += symbol;
    } else {
      rows.back().emplace_back(trim(cell));
      cell.clear();
      if (ends_row) rows.emplace_back();
      if (text.substr(at).starts_with("\r\n")) ++at;
    }
  }
  if (quoted && !first_rows)
    throw Refusal(error::bad_request,
                  fmt::format("row {}: a double quote is not closed", rows.size()));
  rows.pop_back();
  return rows;
}

}  // namespace gridhall
