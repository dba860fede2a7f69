#pragma once

#include <filesystem>
#include <string>

#include "engine/csv.hpp"
#include "protocol/json/json.hpp"

namespace gridhall::cli {

/// A row with its line end. A string is quoted, and gets an apostrophe in front if a spreadsheet
/// would take it for anything but text.
std::string csv_row(const Json& cells);

/// Makes its folder if need be. Throws an error that names the file.
void save_file(const std::filesystem::path& path, std::string_view content, bool append = false);

}  // namespace gridhall::cli
