#pragma once

#include <optional>
#include <string>
#include <string_view>

// The parts of RFC 9110 and RFC 9112 that Beast leaves to its user.
namespace gridhall::web {

/// A request's target. Only the absolute form has a scheme and a host.
struct Target {
  /// In lower case.
  std::string scheme;
  std::string_view host;
  /// Without the query.
  std::string_view path;
};

/// Nothing unless it is in origin form or absolute form.
std::optional<Target> parse_target(std::string_view target);

/// Whether it is a name or an address, with or without a port.
bool is_valid_host(std::string_view host);

enum class Comparison { strong, weak };

/// Whether an If-Match or If-None-Match list is `*` or has this version's entity tag.
bool lists_version(std::string_view list, std::string_view version, Comparison comparison);

/// The time now, for the Date field.
std::string http_date();

}  // namespace gridhall::web
