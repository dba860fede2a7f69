#include "server/web/http_syntax.hpp"

#include <algorithm>
#include <ctime>

#include "engine/text.hpp"
#include "server/net/address.hpp"

namespace gridhall::web {
namespace {

bool is_made_of(std::string_view text, std::string_view allowed) {
  return ascii_lower(text).find_first_not_of(allowed) == std::string::npos;
}

std::string_view before_query(std::string_view target) {
  return target.substr(0, target.find('?'));
}

}  // namespace

std::optional<Target> parse_target(std::string_view target) {
  target = before_query(target);
  if (target.starts_with('/')) return Target{.path = target};
  const std::size_t colon = target.find("://");
  if (colon == 0 || colon == std::string_view::npos) return std::nullopt;
  const std::string_view rest = target.substr(colon + 3);
  const std::string_view host = rest.substr(0, rest.find('/'));
  if (!is_valid_host(host)) return std::nullopt;
  return Target{ascii_lower(target.substr(0, colon)), host,
                rest == host ? "/" : rest.substr(host.size())};
}

bool is_valid_host(std::string_view host) {
  if (const std::size_t colon = host.rfind(':');
      colon != std::string_view::npos && is_made_of(host.substr(colon + 1), "0123456789"))
    host = host.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    // A client may leave the zone of a link-local address in.
    return net::Address::from_text(host.substr(1, host.find_first_of("%]") - 1)).has_value();
  }
  return !host.empty() && is_made_of(host, "abcdefghijklmnopqrstuvwxyz0123456789-._~%!$&'()*+,;=");
}

bool lists_version(std::string_view list, std::string_view version, Comparison comparison) {
  if (list == "*") return true;
  // Not by its commas, since a tag may have some.
  while (true) {
    list.remove_prefix(std::min(list.find_first_not_of(", \t"), list.size()));
    const bool is_weak = list.starts_with("W/");
    if (is_weak) list.remove_prefix(2);
    const std::size_t end = list.find('"', 1);
    if (!list.starts_with('"') || end == std::string_view::npos) return false;
    if (!version.empty() && list.substr(1, end - 1) == version &&
        (!is_weak || comparison == Comparison::weak))
      return true;
    list.remove_prefix(end + 1);
  }
}

std::string http_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  // The program stays in the C locale, whose names these must be.
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT",
                                     gmtime_r(&now, &parts))};
}

}  // namespace gridhall::web
