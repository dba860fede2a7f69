#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "server/time.hpp"

namespace gridhall::client {

class Disconnected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One connection to a server, a line at a time. Either member may throw Disconnected.
class Channel {
 public:
  virtual ~Channel() = default;
  virtual void send(const std::string& line) = 0;
  /// Nothing, if no line comes in time.
  virtual std::optional<std::string> receive(Duration patience) = 0;
};

}  // namespace gridhall::client
