#pragma once

#include "server/store/postgres/database.hpp"

namespace gridhall::postgres {

/// Holds `Lock::use` until the connection closes, or fails. A server that is in the way and has
/// stopped renewing its lease is waited out and disconnected.
void take_use(Database& database, bool shared);

}  // namespace gridhall::postgres
