#pragma once

#include "server/core/hall.hpp"

// A node's further part in each wake, and in each outcome of the journal's rounds.
namespace gridhall {

void tend_node(Hall& hall);

/// Once the batch has the rows of the sessions that changed.
void seal_node(Hall& hall, Batch& batch);
/// Before the sessions are dropped. Some may prove to be other nodes' by now.
void void_node(Hall& hall);
/// Once the sessions that the node still owns are back in memory.
void reload_node(Hall& hall, const Membership& membership);

}  // namespace gridhall
