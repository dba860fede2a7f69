#include "server/net/tls.hpp"

#include <fmt/chrono.h>

#include "engine/text.hpp"

namespace gridhall::net {
namespace {

const ASN1_TIME* end_of_validity(asio::ssl::context& context) {
  return X509_get0_notAfter(SSL_CTX_get0_certificate(context.native_handle()));
}

[[noreturn]] void refuse_file(std::string_view what, const std::string& file,
                              std::string_view cause) {
  // Or the next operation on some connection would take these errors for its own.
  ERR_clear_error();
  throw std::runtime_error(
      fmt::format("cannot use the TLS {} {}: {}", what, printable(file), cause));
}

void check_is_readable(std::string_view what, const std::string& file) {
  // OpenSSL's own words for this are "system lib".
  if (access(file.c_str(), R_OK) != 0)
    refuse_file(what, file, std::generic_category().message(errno));
}

}  // namespace

TlsIdentity::TlsIdentity(std::string certificate_file, std::string key_file)
    : certificate_file_(std::move(certificate_file)), key_file_(std::move(key_file)) {
  load_into(context_);
}

void TlsIdentity::reload() {
  asio::ssl::context renewed(asio::ssl::context::tls_server);
  // OpenSSL would ask the terminal for a passphrase, while every client waited.
  SSL_CTX_set_default_passwd_cb(renewed.native_handle(), [](char*, int, int, void*) { return -1; });
  load_into(renewed);
  if (X509_cmp_current_time(end_of_validity(renewed)) < 0)
    refuse_file("certificate", certificate_file_, "it has expired");
  context_ = std::move(renewed);
}

std::string TlsIdentity::expiry() {
  std::tm time{};
  ASN1_TIME_to_tm(end_of_validity(context_), &time);
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", time);
}

void TlsIdentity::load_into(asio::ssl::context& context) const {
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.native_handle(), SSL_OP_NO_RENEGOTIATION);
  check_is_readable("certificate", certificate_file_);
  check_is_readable("key", key_file_);
  Error error;
  context.use_certificate_chain_file(certificate_file_, error);
  if (error) refuse_file("certificate", certificate_file_, error.message());
  context.use_private_key_file(key_file_, asio::ssl::context::pem, error);
  if (error) refuse_file("key", key_file_, error.message());
  if (SSL_CTX_check_private_key(context.native_handle()) != 1)
    refuse_file("key", key_file_, "it is not the certificate's");
}

}  // namespace gridhall::net
