#pragma once

#include "server/net/asio.hpp"

namespace gridhall::net {

/// A server's certificate and key, from PEM files. Errors are one line, and name the file at fault.
class TlsIdentity {
 public:
  TlsIdentity(std::string certificate_file, std::string key_file);

  /// For a new connection, which keeps it alive for itself.
  asio::ssl::context& context() { return context_; }
  /// Reads the files again. If that throws, nothing has changed.
  void reload();
  /// When the certificate expires, for the log.
  std::string expiry();

 private:
  void load_into(asio::ssl::context& context) const;

  std::string certificate_file_;
  std::string key_file_;
  asio::ssl::context context_{asio::ssl::context::tls_server};
};

}  // namespace gridhall::net
