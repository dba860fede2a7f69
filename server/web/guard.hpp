#pragma once

#include <set>

#include "server/web/options.hpp"

namespace gridhall::web {

/// Keeps other sites' pages from using a visitor's browser to reach this server: directly, which
/// shows in `Origin`, or by pointing their own name at its address, which shows in `Host`.
class Guard {
 public:
  explicit Guard(const Options& options);

  /// Why a request with these headers is refused, if it is. Only browsers send an origin, and they
  /// always send a host.
  std::optional<std::string> objection(std::string_view host, std::string_view origin) const;

 private:
  bool admits_host(const std::string& name) const;
  bool admits_origin(std::string_view origin, std::string_view host) const;

  std::set<std::string> hosts_;
  std::set<std::string> origins_;
};

}  // namespace gridhall::web
