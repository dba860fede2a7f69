#include "server/host/nats_url.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>

#include "engine/text.hpp"

namespace gridhall::host {
namespace {

bool has_nats_scheme(std::string_view url) {
  return url.starts_with("nats://") || url.starts_with("tls://");
}

/// Any other comma is part of a password.
std::size_t comma_before_next_url(std::string_view text) {
  std::size_t comma = text.find(',');
  while (comma != std::string_view::npos && !has_nats_scheme(trim(text.substr(comma + 1))))
    comma = text.find(',', comma + 1);
  return comma;
}

/// No URL starts or ends with a comma, so those are the list's empty items.
std::string_view without_empty_items(std::string_view text) {
  text = trim(text);
  while (text.starts_with(',')) text = trim(text.substr(1));
  while (text.ends_with(',')) text = trim(text.substr(0, text.size() - 1));
  return text;
}

template <typename Number>
bool read_whole_number(std::string_view text, Number& number, int base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

std::string without_percent_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           read_whole_number(text.substr(at + 1, 2), byte, 16);
    plain += is_escape ? static_cast<char>(byte) : text[at];
    at += is_escape ? 2 : 0;
  }
  return plain;
}

std::vector<NatsLogin> logins_written_as(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const NatsLogin written{std::string(text.substr(0, colon)),
                          std::string(text.substr(std::min(colon + 1, text.size())))};
  const NatsLogin decoded{without_percent_escapes(written.user),
                          without_percent_escapes(written.password)};
  if (decoded == written) return {written};
  return {written, decoded};
}

void read_nats_address(std::string_view text, NatsServer& server) {
  text = text.substr(0, text.find('/'));
  std::size_t colon = text.rfind(':');
  if (text.ends_with(']') || colon == std::string_view::npos) colon = text.size();
  const std::string_view port = text.substr(std::min(colon + 1, text.size()));
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!is_printable(host) || host.find_first_of(", \"\\[]") != std::string_view::npos)
    throw std::invalid_argument("a host is not valid; write nats:// or tls:// before each server");
  server.host = host.empty() ? "localhost" : host;
  server.port = port.empty() ? "4222" : port;
  if (std::uint16_t number = 0; !read_whole_number(server.port, number, 10) || number == 0)
    throw std::invalid_argument(
        "a port must be from 1 to 65535, as in nats://USER:PASSWORD@HOST:4222");
}

NatsServer nats_server_at(std::string_view url) {
  if (!has_nats_scheme(url)) throw std::invalid_argument("it must start with nats:// or tls://");
  NatsServer server{.needs_tls = url.starts_with("tls://")};
  url.remove_prefix(url.find("//") + 2);
  if (const std::size_t at = url.rfind('@'); at != std::string_view::npos) {
    server.logins = logins_written_as(url.substr(0, at));
    url.remove_prefix(at + 1);
  }
  read_nats_address(url, server);
  return server;
}

}  // namespace

std::string NatsServer::address() const {
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + port;
}

std::vector<NatsServer> read_nats_urls(const std::vector<std::string>& texts) {
  std::vector<NatsServer> servers;
  for (std::string_view text : texts) {
    text = without_empty_items(text);
    for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
      comma = comma_before_next_url(text);
      servers.push_back(nats_server_at(without_empty_items(text.substr(0, comma))));
    }
  }
  // What one URL says of TLS, or of a login that the others leave out, holds for all.
  const bool needs_tls = std::ranges::any_of(servers, &NatsServer::needs_tls);
  const auto first = std::ranges::find_if(servers, [](auto& each) { return !each.logins.empty(); });
  const auto usual = first == servers.end() ? std::vector<NatsLogin>(1) : first->logins;
  for (NatsServer& server : servers) {
    server.needs_tls = needs_tls;
    if (server.logins.empty()) server.logins = usual;
  }
  return servers;
}

}  // namespace gridhall::host
