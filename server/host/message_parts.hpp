#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gridhall::host {

/// Cuts messages to fit the bus's limit, and joins them again. One that loses a part is lost whole.
class MessageParts {
 public:
  /// `sender` must be no other's.
  explicit MessageParts(std::uint64_t sender) : sender_(sender) {}

  std::vector<std::string> split(std::string_view message, std::size_t longest);
  /// Returns the message that this part completes, if any.
  std::optional<std::string> join(std::string_view part);

 private:
  struct Begun {
    std::uint64_t next_part = 0;
    std::string bytes;
  };

  const std::uint64_t sender_;
  std::uint64_t parts_sent_ = 0;
  std::map<std::uint64_t, Begun> begun_;
};

}  // namespace gridhall::host
