#pragma once

#include "protocol/catalogue/wording.hpp"
#include "protocol/command/shape.hpp"

// Finding people, inviting them, keeping them away, and calling a game off.
namespace gridhall {

std::vector<Command> friend_commands(Wording& words);
std::vector<MessageShape> friend_shapes();

}  // namespace gridhall
