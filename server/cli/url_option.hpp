#pragma once

#include <CLI/CLI.hpp>

namespace gridhall::cli {

/// Checks how a URL starts. The message never quotes it, since it may hold a password.
inline CLI::Validator url_of(std::vector<std::string> starts) {
  return {[starts = std::move(starts)](const std::string& url) -> std::string {
            for (const std::string& start : starts) {
              if (url.starts_with(start)) return "";
            }
            return "it must be a URL that starts with " + starts.front();
          },
          ""};
}

}  // namespace gridhall::cli
