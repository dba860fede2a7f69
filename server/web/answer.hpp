#pragma once

#include "server/net/proxies.hpp"
#include "server/web/guard.hpp"
#include "server/web/site.hpp"
#include "server/web/web_socket.hpp"

namespace gridhall::web {

/// What all visits share.
struct House {
  const Site& site;
  Guard guard;
  net::TrustedProxies proxies;
  /// This server speaks TLS, or a proxy may have taken it off.
  bool serves_https = false;
  std::chrono::steady_clock::duration time_for_request;
};

inline constexpr std::string_view only_http =
    "This port takes HTTP requests with no body. Lines of JSON and typed commands go to the TCP "
    "port.\n";

/// The values of all the lines of one field, as the one list that they stand for.
std::string field_list(const Request& request, std::string_view name);

/// The refusal of a request that has a body, or may have. No later request can be told from that.
std::optional<Content> refuse_body(const Request& request);

/// What a request with no body is answered with. Nothing if it may become a WebSocket.
std::optional<Content> answer_to(const Request& request, const House& house);

}  // namespace gridhall::web
