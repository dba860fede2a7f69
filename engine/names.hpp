#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridhall {

inline constexpr std::size_t longest_name = 64;

/// Refuses a player's or monster's name that is blank, over `longest_name` characters, or unsafe
/// to show. Names are checked once, on the way in, so that every output can trust them.
void check_name(std::string_view name);

/// The form in which players' names are compared: letter case, width, spacing and invisible
/// characters make no difference.
std::string fold_name(std::string_view name);

}  // namespace gridhall
