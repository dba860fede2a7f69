#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace gridhall::net {

/// An IP address. An IPv4 address is held in its IPv6 form, so that the two forms are one address.
class Address {
 public:
  /// With no port, brackets or zone.
  static std::optional<Address> from_text(std::string_view text);
  /// From 4 or 16 bytes in network order.
  static Address from_bytes(std::string_view bytes);

  /// The one spelling that bans and limits go by.
  std::string text() const;
  bool shares_prefix(const Address& other, int bits) const;

 private:
  std::array<unsigned char, 16> bytes_{};
};

class AddressRange {
 public:
  /// An address, or a range such as 10.0.0.0/8 or fd00::/64.
  static std::optional<AddressRange> from_text(std::string_view text);

  bool contains(const Address& address) const { return start_.shares_prefix(address, bits_); }

 private:
  AddressRange(const Address& start, int bits) : start_(start), bits_(bits) {}

  Address start_;
  int bits_;
};

/// Decimal digits and nothing else, with no leading zero, which some programs take for octal.
std::optional<int> plain_number(std::string_view digits, int most);

}  // namespace gridhall::net
