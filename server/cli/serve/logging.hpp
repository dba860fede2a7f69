#pragma once

#include <string>

namespace gridhall::cli {

struct LogOptions {
  /// `debug`, `info`, `warning`, `error` or `off`.
  std::string level = "info";
  /// `text` or `json`.
  std::string format = "text";
};

/// Sends the log to standard error, a line for each entry.
void start_logging(const LogOptions& options);

}  // namespace gridhall::cli
