#include "server/net/proxy_header.hpp"

#include <algorithm>

#include <stdexcept>

#include "engine/text.hpp"

namespace gridhall::net {
namespace {

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature{"\r\n\r\n\0\r\nQUIT\n", 12};

void require_of_header(bool holds, const char* cause) {
  if (!holds) throw std::invalid_argument(cause);
}

bool may_start_with(std::string_view bytes, std::string_view signature) {
  return signature.starts_with(bytes.substr(0, signature.size()));
}

Address address_in_family(std::string_view text, std::string_view family) {
  const std::optional<Address> address = Address::from_text(text);
  if (address && (text.find(':') == std::string_view::npos) == (family == "TCP4")) return *address;
  throw std::invalid_argument("its PROXY header has a malformed address");
}

std::optional<ProxyHeader> parse_text_header(std::string_view bytes) {
  constexpr std::size_t longest = 107;
  const std::size_t end = bytes.substr(0, longest).find("\r\n");
  if (end == std::string_view::npos) {
    require_of_header(bytes.size() < longest, "its PROXY header has no CRLF within 107 bytes");
    return std::nullopt;
  }
  const std::string_view line = bytes.substr(0, end);
  if (line.starts_with("PROXY UNKNOWN")) return ProxyHeader{.size = end + 2};

  const std::vector<std::string_view> words = split(line, " ");
  require_of_header(words.size() == 6 && std::ranges::count(line, ' ') == 5 &&
                        (words[1] == "TCP4" || words[1] == "TCP6"),
                    "its PROXY header is not TCP4 or TCP6, two addresses and two ports");
  require_of_header(plain_number(words[4], 65'535) && plain_number(words[5], 65'535),
                    "its PROXY header has a malformed port");
  address_in_family(words[3], words[1]);
  return ProxyHeader{end + 2, address_in_family(words[2], words[1])};
}

std::optional<ProxyHeader> parse_binary_header(std::string_view bytes) {
  constexpr std::size_t fixed_size = 16;
  constexpr std::size_t local_command = 0x20;
  constexpr std::size_t proxy_command = 0x21;
  // Of one address, for the families UNSPEC, INET, INET6 and UNIX.
  constexpr std::array<std::size_t, 4> address_sizes{0, 4, 16, 0};
  constexpr std::size_t port_size = 2;

  if (bytes.size() < fixed_size) return std::nullopt;
  const auto byte = [&](std::size_t index) -> std::size_t {
    return static_cast<unsigned char>(bytes[index]);
  };
  const std::size_t command = byte(12);
  const std::size_t family = byte(13) / 16;
  const std::size_t transport = byte(13) % 16;
  const std::size_t size = fixed_size + byte(14) * 256 + byte(15);
  require_of_header(command == local_command || command == proxy_command,
                    "its PROXY header has an unknown version or command");
  require_of_header(size <= longest_proxy_header, "its PROXY header is over 4 KiB");
  if (bytes.size() < size) return std::nullopt;
  if (command == local_command) return ProxyHeader{.size = size};

  require_of_header(family < address_sizes.size() && transport <= 2,
                    "its PROXY header has an unknown address family or transport");
  const std::size_t address_size = address_sizes[family];
  if (address_size == 0 || transport == 0) return ProxyHeader{.size = size};
  require_of_header(size >= fixed_size + 2 * (address_size + port_size),
                    "its PROXY header is too short for its addresses");
  return ProxyHeader{size, Address::from_bytes(bytes.substr(fixed_size, address_size))};
}

}  // namespace

std::optional<ProxyHeader> parse_proxy_header(std::string_view bytes) {
  if (may_start_with(bytes, text_signature)) return parse_text_header(bytes);
  require_of_header(may_start_with(bytes, binary_signature), "it sent no PROXY header");
  return parse_binary_header(bytes);
}

}  // namespace gridhall::net
