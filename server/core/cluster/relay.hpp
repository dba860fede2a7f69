#pragma once

#include "server/core/call.hpp"

// A session's news on its way from its owner to the audience on other nodes.
namespace gridhall {

/// Sends news that has just gone into the batch. `before` is from before that.
void relay_news(Hall& hall, const Session& session, const Glance& before, const Call* cause);
void hear_news(Hall& hall, const Json& news);

}  // namespace gridhall
