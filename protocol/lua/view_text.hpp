#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/json/json_fwd.hpp"

// Text for people. All that comes from the rules is made printable.
namespace gridhall::lua {

/// Of a view's cells, items and lines.
inline constexpr int most_values_drawn = 5000;

/// A state's `view`: its `grid` as a board, and the rest as `name: value`.
std::string draw_view(const Json& state);

/// On one line, and only the first of very many.
std::string listed_moves(const std::vector<std::string_view>& moves);

std::string tell_move(const Json& event);

}  // namespace gridhall::lua
