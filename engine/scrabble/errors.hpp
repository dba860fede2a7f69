#pragma once

#include <fmt/core.h>

#include "engine/refusal.hpp"

namespace gridhall::error {

inline constexpr ErrorCode bad_placement{"bad_placement"};
inline constexpr ErrorCode cannot_challenge{"cannot_challenge"};
inline constexpr ErrorCode cannot_exchange{"cannot_exchange"};
inline constexpr ErrorCode not_a_word{"not_a_word"};
inline constexpr ErrorCode not_in_rack{"not_in_rack"};

}  // namespace gridhall::error

namespace gridhall::scrabble {

template <typename... Details>
[[noreturn]] void refuse(ErrorCode code, fmt::format_string<Details...> cause,
                         Details&&... details) {
  throw Refusal(code, fmt::format(cause, std::forward<Details>(details)...));
}

/// Refuses text or a file that cannot be understood.
template <typename... Details>
[[noreturn]] void reject(fmt::format_string<Details...> cause, Details&&... details) {
  refuse(error::bad_request, cause, std::forward<Details>(details)...);
}

}  // namespace gridhall::scrabble
