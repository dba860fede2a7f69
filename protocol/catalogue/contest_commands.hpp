#pragma once

#include "protocol/catalogue/wording.hpp"

namespace gridhall {

/// The commands for seeking games, and for ratings.
std::vector<Command> contest_commands(Wording& words);

// The fields that they share with tournaments and arenas.
Field contest_game_field();
Field contest_options_field();
Field table_field();
Field dry_run_field();
Field limit_field(std::string_view about);
Field offset_field();
Field after_field();

}  // namespace gridhall
