#pragma once

#include <string>
#include <string_view>

#include "engine/scrabble/gcg.hpp"

namespace gridhall::scrabble {

/// Reads what follows `>nickname:`, or throws a Refusal. The seat and line are left to the caller.
GcgEvent read_gcg_event(std::string_view text);

/// What follows `>nickname: `.
std::string write_gcg_event(const GcgEvent& event);

}  // namespace gridhall::scrabble
