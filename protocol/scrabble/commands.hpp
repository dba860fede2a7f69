#pragma once

#include <vector>

#include "protocol/command.hpp"

namespace gridhall::scrabble {

std::vector<Command> command_table();
std::vector<Field> option_table();

}  // namespace gridhall::scrabble
