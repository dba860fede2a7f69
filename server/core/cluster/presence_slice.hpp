#pragma once

#include "server/core/call.hpp"

// The part of a connection's presence that concerns one session or tournament. It goes to the
// owner with an errand, and comes back changed with the answer.
namespace gridhall {

Json slice_of(const Presence& presence, const std::string& about);
Presence presence_from(const Json& slice, const std::string& about);

/// Adds to the answer what the call has done to its stand-in's presence, and where the session is.
void describe_changes(const Call& call, Json& answer);
/// Does the same to the real connection.
void apply_slice(Hall& hall, Connection& connection, const std::string& about, const Json& answer);

}  // namespace gridhall
