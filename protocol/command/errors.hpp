#pragma once

#include "engine/refusal.hpp"

/// The refusals that are about the wire and sessions rather than a game's rules.
namespace gridhall::error {

inline constexpr ErrorCode bad_json{"bad_json"};
inline constexpr ErrorCode bad_token{"bad_token"};
inline constexpr ErrorCode history_gone{"history_gone"};
inline constexpr ErrorCode no_arena{"no_arena"};
inline constexpr ErrorCode no_invitation{"no_invitation"};
inline constexpr ErrorCode no_player{"no_player"};
inline constexpr ErrorCode no_session{"no_session"};
inline constexpr ErrorCode no_tournament{"no_tournament"};
inline constexpr ErrorCode no_upload{"no_upload"};
inline constexpr ErrorCode not_seated{"not_seated"};
inline constexpr ErrorCode not_started{"not_started"};
inline constexpr ErrorCode paused{"paused"};
inline constexpr ErrorCode session_full{"session_full"};
inline constexpr ErrorCode stale_turn{"stale_turn"};
inline constexpr ErrorCode too_large{"too_large"};
inline constexpr ErrorCode unavailable{"unavailable"};
inline constexpr ErrorCode unknown_command{"unknown_command"};
inline constexpr ErrorCode wrong_game{"wrong_game"};

}  // namespace gridhall::error
