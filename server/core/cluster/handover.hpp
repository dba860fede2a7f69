#pragma once

#include "server/core/hall.hpp"
#include "server/store/cluster_store.hpp"

// Sessions and tournaments as they come to this node and go from it.
namespace gridhall {

void adopt(Hall& hall, const Adopted& adopted);
/// Turns the shadow of a session that is now this node's, if it has one, into its audience.
void take_over(Hall& hall, const Session& session);
/// Leaves a shadow in place of a session that this node no longer holds.
Shadow& cast_shadow(Hall& hall, const Session& session);

/// Has a new session go to whichever node the lot picks, if nobody here is the better for its
/// staying. That is how tournaments and bots' games come to use every node.
void consider_spreading(Hall& hall, const SessionRecord& record);
void give_everything_up(Hall& hall);
/// Lets go of what is leaving, once its last rows are in the batch.
void release_leaving(Hall& hall, ClusterChanges& changes);

}  // namespace gridhall
