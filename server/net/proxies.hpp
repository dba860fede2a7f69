#pragma once

#include <vector>

#include "server/net/address.hpp"

namespace gridhall::net {

/// The proxies whose word is taken for a client's address.
class TrustedProxies {
 public:
  void add(const AddressRange& range) { ranges_.push_back(range); }
  bool empty() const { return ranges_.empty(); }
  bool includes(std::string_view address) const;

  /// Whose request this is, given its peer and its X-Forwarded-For. Each proxy appends its own
  /// peer, so whatever is left of the last address that is not a proxy's may be made up.
  std::string client_behind(std::string peer, std::string_view forwarded_for) const;

 private:
  std::vector<AddressRange> ranges_;
};

}  // namespace gridhall::net
