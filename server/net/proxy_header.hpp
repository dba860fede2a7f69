#pragma once

#include "server/net/address.hpp"

// Versions 1 and 2 of HAProxy's PROXY protocol, as in its proxy-protocol.txt.
namespace gridhall::net {

/// Senders are to stay within 536 bytes. This leaves room for those that add long extensions.
inline constexpr std::size_t longest_proxy_header = 4096;

/// The header of a connection that is made for nobody else.
inline constexpr std::string_view own_proxy_header = "PROXY UNKNOWN\r\n";

struct ProxyHeader {
  std::size_t size = 0;
  /// None if the connection is the proxy's own, or the client has no IP address.
  std::optional<Address> client;
};

/// The header that a connection's first bytes hold, or nothing while it is unfinished.
/// Throws `std::invalid_argument` with the cause if they can be no header.
std::optional<ProxyHeader> parse_proxy_header(std::string_view bytes);

}  // namespace gridhall::net
