#pragma once

#include <string>
#include <vector>

namespace gridhall::host {

/// With no password, `user` is a token.
struct NatsLogin {
  std::string user;
  std::string password;

  bool operator==(const NatsLogin&) const = default;
};

struct NatsServer {
  std::string host;
  std::string port;
  bool needs_tls = false;
  /// As it is written, and then with its %XX escapes decoded, if it has any.
  std::vector<NatsLogin> logins;

  /// The only part that may be shown.
  std::string address() const;
};

/// The servers of one NATS cluster. Each text is one URL, or several with commas. Throws
/// `std::invalid_argument`, which quotes nothing, since any part of a bad URL may be a password.
std::vector<NatsServer> read_nats_urls(const std::vector<std::string>& texts);

}  // namespace gridhall::host
