#include "server/net/address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace gridhall::net {
namespace {

constexpr std::array<unsigned char, 12> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

bool is_spelt_as_ipv6(std::string_view text) { return text.find(':') != std::string_view::npos; }

}  // namespace

std::optional<Address> Address::from_text(std::string_view text) {
  const bool is_ipv6 = is_spelt_as_ipv6(text);
  std::array<char, 16> bytes{};
  if (text.find('\0') != std::string_view::npos ||
      inet_pton(is_ipv6 ? AF_INET6 : AF_INET, std::string(text).c_str(), bytes.data()) != 1)
    return std::nullopt;
  return from_bytes({bytes.data(), is_ipv6 ? 16U : 4U});
}

Address Address::from_bytes(std::string_view bytes) {
  Address address;
  std::ranges::copy(ipv4_prefix, address.bytes_.begin());
  std::ranges::copy_backward(bytes, address.bytes_.end());
  return address;
}

std::string Address::text() const {
  const bool is_ipv4 = std::equal(ipv4_prefix.begin(), ipv4_prefix.end(), bytes_.begin());
  std::array<char, INET6_ADDRSTRLEN> spelt{};
  return inet_ntop(is_ipv4 ? AF_INET : AF_INET6, &bytes_[is_ipv4 ? ipv4_prefix.size() : 0],
                   spelt.data(), INET6_ADDRSTRLEN);
}

bool Address::shares_prefix(const Address& other, int bits) const {
  for (std::size_t index = 0; bits > 0; ++index, bits -= 8) {
    if ((bytes_[index] ^ other.bytes_[index]) >> std::max(8 - bits, 0) != 0) return false;
  }
  return true;
}

std::optional<AddressRange> AddressRange::from_text(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<Address> start = Address::from_text(text.substr(0, slash));
  const int width = is_spelt_as_ipv6(text) ? 128 : 32;
  const std::optional<int> bits =
      slash == std::string_view::npos ? width : plain_number(text.substr(slash + 1), width);
  if (!start || !bits) return std::nullopt;
  return AddressRange(*start, 128 - width + *bits);
}

std::optional<int> plain_number(std::string_view digits, int most) {
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number < 0 || number > most || std::to_string(number) != digits) return std::nullopt;
  return number;
}

}  // namespace gridhall::net
