#pragma once

#include <CLI/App.hpp>

// Where a setting can come from besides its flag.
namespace gridhall::cli {

/// `--tls-cert` is GRIDHALL_TLS_CERT.
std::string variable_for(const CLI::Option& option);

/// Gives the options that no flag or variable has set their values from a TOML file.
/// The file may have any setting of `serve`. A failure names the file, the line and the setting.
void apply_settings_file(CLI::App& command, const std::string& path, const CLI::App& serve);

/// A warning for each GRIDHALL_ variable that looks like a slip for one of the command's.
std::vector<std::string> misspelt_variables(const CLI::App& command);

}  // namespace gridhall::cli
