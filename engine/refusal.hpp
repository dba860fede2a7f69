#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gridhall {

/// The stable name of a kind of refusal. Each game and layer declares its own in `error`.
struct ErrorCode {
  std::string_view name;
  bool operator==(const ErrorCode&) const = default;
};

namespace error {
inline constexpr ErrorCode bad_request{"bad_request"};
inline constexpr ErrorCode forbidden{"forbidden"};
inline constexpr ErrorCode game_over{"game_over"};
inline constexpr ErrorCode illegal_move{"illegal_move"};
inline constexpr ErrorCode limit_reached{"limit_reached"};
inline constexpr ErrorCode name_taken{"name_taken"};
inline constexpr ErrorCode not_your_turn{"not_your_turn"};
}  // namespace error

/// Input that is turned down. Whoever throws it has changed nothing, random state included,
/// and its message names the cause for the person who sent the input.
class Refusal : public std::runtime_error {
 public:
  Refusal(ErrorCode code, const std::string& message,
          std::optional<std::chrono::milliseconds> retry_after = std::nullopt)
      : std::runtime_error(message), code_(code), retry_after_(retry_after) {}

  ErrorCode code() const { return code_; }
  std::optional<std::chrono::milliseconds> retry_after() const { return retry_after_; }

 private:
  ErrorCode code_;
  std::optional<std::chrono::milliseconds> retry_after_;
};

}  // namespace gridhall
