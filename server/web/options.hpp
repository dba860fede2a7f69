#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gridhall::web {

constexpr std::uint16_t usual_port = 7080;

struct Options {
  /// If none is chosen: the usual port, or a free one when that is taken.
  std::optional<std::uint16_t> port;
  /// Beyond those that `Guard` always admits.
  std::vector<std::string> hosts;
  std::vector<std::string> origins;
  /// These two bound plain HTTP. A WebSocket counts among the core's connections instead.
  std::size_t max_connections = 2'000;
  double seconds_for_request = 15;
};

}  // namespace gridhall::web
