#include "server/web/guard.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/host_name.hpp>

#include "engine/text.hpp"

namespace gridhall::web {
namespace {

/// Without its port, an IPv6 address's brackets or a final dot.
std::string bare_name(std::string_view host) {
  if (host.starts_with('[')) return ascii_lower(host.substr(1, host.find(']') - 1));
  host = host.substr(0, host.find(':'));
  if (host.ends_with('.')) host.remove_suffix(1);
  return ascii_lower(host);
}

bool is_address(const std::string& name) {
  boost::system::error_code error;
  boost::asio::ip::make_address(name, error);
  return !error;
}

}  // namespace

Guard::Guard(const Options& options) {
  const std::string machine = ascii_lower(boost::asio::ip::host_name());
  const std::string short_name = machine.substr(0, machine.find('.'));
  hosts_ = {"localhost", machine, short_name, short_name + ".local"};
  for (const std::string& host : options.hosts) hosts_.insert(bare_name(host));
  for (std::string_view origin : options.origins) {
    if (origin.ends_with('/')) origin.remove_suffix(1);
    origins_.insert(ascii_lower(origin));
  }
}

std::optional<std::string> Guard::objection(std::string_view host, std::string_view origin) const {
  if (const std::string name = bare_name(host); !host.empty() && !admits_host(name)) {
    return fmt::format(
        "This server does not answer to the name {0}. To allow it, start the server with "
        "--allow-host {0}",
        excerpt(name));
  }
  if (origin.empty() || admits_origin(origin, host)) return std::nullopt;
  return fmt::format(
      "Pages from {0} may not use this server. To allow them, start the server with "
      "--allow-origin {0}",
      excerpt(origin));
}

bool Guard::admits_host(const std::string& name) const {
  // An address is safe because no name server has a say in where it leads.
  return is_address(name) || hosts_.contains(name) || hosts_.contains("*");
}

bool Guard::admits_origin(std::string_view origin, std::string_view host) const {
  const std::string given = ascii_lower(origin);
  const std::string own = ascii_lower(host);
  // Either scheme, since a proxy may have taken TLS off.
  return given == "http://" + own || given == "https://" + own || origins_.contains(given) ||
         origins_.contains("*");
}

}  // namespace gridhall::web
