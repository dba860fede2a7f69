#include <cstdint>
#include <cstdlib>

#include "server/net/proxies.hpp"
#include "server/web/http_syntax.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridhall;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (const auto target = web::parse_target(text); target && !target->path.starts_with('/'))
    std::abort();
  web::is_valid_host(text);
  if (web::lists_version(text, "v", web::Comparison::strong) &&
      !web::lists_version(text, "v", web::Comparison::weak))
    std::abort();

  net::TrustedProxies proxies;
  proxies.add(net::AddressRange::from_text("10.0.0.0/8").value());
  if (const auto range = net::AddressRange::from_text(text)) proxies.add(*range);
  if (!net::Address::from_text(proxies.client_behind("10.0.0.1", text))) std::abort();
  return 0;
}
