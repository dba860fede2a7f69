#include "engine/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/refusal.hpp"
#include "engine/text.hpp"

namespace gridhall {

void check_name(std::string_view name) {
  if (name.size() > longest_name && code_points(name).size() > longest_name) {
    throw Refusal(error::bad_request,
                  fmt::format("a name may have at most {} characters", longest_name));
  }
  if (!is_printable(name)) {
    throw Refusal(error::bad_request, "a name may not contain control characters");
  }
  const bool plainly_visible = std::ranges::any_of(name, [](char c) { return c > ' ' && c < 127; });
  if (!plainly_visible && fold_name(name).empty()) {
    throw Refusal(error::bad_request, "a name needs at least one visible character");
  }
}

std::string fold_name(std::string_view name) {
  const std::string plain = folded(name);
  return fmt::format("{}", fmt::join(split(plain), " "));
}

}  // namespace gridhall
