#include "server/net/proxies.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace gridhall::net {
namespace {

/// Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711.
std::string_view without_port(std::string_view hop) {
  if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
  return std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop;
}

}  // namespace

bool TrustedProxies::includes(std::string_view address) const {
  if (empty()) return false;
  // A link-local peer's address ends in its zone.
  const std::optional<Address> peer = Address::from_text(address.substr(0, address.find('%')));
  return peer && std::ranges::any_of(
                     ranges_, [&](const AddressRange& range) { return range.contains(*peer); });
}

std::string TrustedProxies::client_behind(std::string peer, std::string_view forwarded_for) const {
  const std::vector<std::string_view> hops = split(forwarded_for, ", \t");
  for (auto hop = hops.rbegin(); hop != hops.rend() && includes(peer); ++hop) {
    const std::optional<Address> address = Address::from_text(without_port(*hop));
    if (!address) break;
    peer = address->text();
  }
  return peer;
}

}  // namespace gridhall::net
