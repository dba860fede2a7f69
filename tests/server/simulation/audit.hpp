#pragma once

#include "server/store/store.hpp"
#include "tests/server/simulation/ledger.hpp"

namespace gridhall::simulation {

/// Checks that the store holds all that clients were told, each thing once, and nothing else that
/// they asked for. Every request must have had its answer.
void audit_store(Store& store, const Ledger& ledger);

/// Checks that a Scrabble state's board, racks and bag still add up to the tile set.
void audit_tiles(const Json& state);

}  // namespace gridhall::simulation
