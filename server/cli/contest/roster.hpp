#pragma once

#include <string>
#include <vector>

namespace gridhall::cli {

/// The names in a class list: one to a line, or a spreadsheet's CSV with a column headed Name, or
/// First name and Last name. Throws an error that gives the row and the cause.
std::vector<std::string> read_roster(std::string_view text);

}  // namespace gridhall::cli
