#include "server/net/proxy_header.hpp"

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridhall::net;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  std::optional<ProxyHeader> header;
  try {
    header = parse_proxy_header(bytes);
  } catch (const std::invalid_argument&) {
    return 0;
  }
  if (!header) {
    if (size >= longest_proxy_header) std::abort();
    return 0;
  }
  // However it is cut into packets, it ends in the same place.
  if (header->size > size || parse_proxy_header(bytes.substr(0, header->size - 1)) ||
      parse_proxy_header(bytes.substr(0, header->size)).value().size != header->size)
    std::abort();
  if (header->client && !Address::from_text(header->client->text())) std::abort();
  return 0;
}
