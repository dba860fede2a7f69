#pragma once

#include "protocol/json/json.hpp"

namespace gridhall {

inline constexpr int deepest_nesting = 32;

/// A line of JSON, with its `cmd` set apart.
struct ParsedRequest {
  /// Empty unless the line is an object whose `cmd` is a string.
  std::optional<std::string> command;
  Json rest;
};

/// Throws a Refusal for a line that is not JSON (`bad_json`), is too deep or has too many fields.
ParsedRequest parse_request(std::string_view line);

}  // namespace gridhall
