#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridhall {

/// What a file starts with, so that spreadsheets read it as UTF-8.
inline constexpr std::string_view csv_start = "\uFEFF";

/// The rows of a file as spreadsheets save it, with each cell trimmed. Asked for only the
/// `first_rows`, it stops at a quote that is not closed, rather than throw.
std::vector<std::vector<std::string>> read_csv(std::string_view text, char separator,
                                               std::optional<std::size_t> first_rows = {});

}  // namespace gridhall
