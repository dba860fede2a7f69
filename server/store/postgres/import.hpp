#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace gridhall {

/// Copies a data folder's store into an empty PostgreSQL store, reads the copy back, and keeps it
/// only if every row is the same. Returns how many rows each table has.
std::map<std::string, std::int64_t> import_data_folder(const std::filesystem::path& folder,
                                                       const std::string& url);

}  // namespace gridhall
