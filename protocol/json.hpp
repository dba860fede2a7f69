#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace gridhall {

/// Keeps keys in the order written, so that `ok` or `event` leads each line.
using Json = nlohmann::ordered_json;

/// One line of JSON, without the newline.
std::string to_line(const Json& message);

/// The value, or null.
template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace gridhall
