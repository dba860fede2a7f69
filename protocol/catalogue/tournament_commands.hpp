#pragma once

#include "protocol/catalogue/wording.hpp"
#include "protocol/command/shape.hpp"

namespace gridhall {

/// Those for organising, entering and following tournaments.
std::vector<Command> tournament_commands(Wording& words);
/// Those by which a director steps in.
std::vector<Command> director_commands();
std::vector<MessageShape> tournament_shapes();

}  // namespace gridhall
