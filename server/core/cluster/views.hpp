#pragma once

#include "server/core/cluster/retry.hpp"
#include "server/core/connection.hpp"

// Only a session's owner can show it to someone. These are the views that no request asks for.
namespace gridhall {

struct Hall;

/// Asks for the `turn` event that the connection is owed, until it comes or the turn is over.
void ask_for_prompt(Hall& hall, const std::string& session, const Connection& connection);
void ask_again_for_prompts(Hall& hall);
/// Sends a `turn` event, after which none is owed.
void deliver_prompt(Hall& hall, Connection& connection, const std::string& session,
                    std::string_view line);

/// Asks once for the board, for a person who types. `page` picks the part of a large grid.
void ask_for_drawing(Hall& hall, const std::string& session, const Connection& connection,
                     const Json& page);

void hear_look(Hall& hall, const Json& look);
void hear_view(Hall& hall, const Json& view);

}  // namespace gridhall
