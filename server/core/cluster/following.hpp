#pragma once

#include "server/core/hall.hpp"

// Keeps connections in step with sessions that other nodes own. Whatever the bus does not bring,
// they get from the store, as a slow reader does.
namespace gridhall {

/// Has the session's news come here.
Shadow& follow_session(Hall& hall, const std::string& id);
void drop_shadow(Hall& hall, Shadow& shadow);
/// Valid until the next audience is asked for.
const std::vector<Connection*>& audience_of(Hall& hall, const Shadow& shadow);

/// Notes that the audience has been told this much, unless the round fails.
void move_shadow(Hall& hall, Shadow& shadow, const Glance& glance);
/// Notes a stored point that the session has reached. The audience is owed what it has missed.
void learn(Hall& hall, Shadow& shadow, const Glance& glance);
void learn(Hall& hall, Shadow& shadow, const SessionRecord& record);

/// Gives the player's connections the events after `since`, if they do not get them already.
/// The shadow must have reached that far.
void seat_follower(Hall& hall, Shadow& shadow, PlayerId player, std::int64_t since);
/// Drops the followers who had no seat at `seq`.
void keep_followers(Hall& hall, Shadow& shadow, const std::vector<PlayerId>& seated,
                    std::int64_t seq);

/// Asks the store about shadows that are in doubt or have gone quiet, which is how a lost last
/// message is noticed. Drops those that nobody needs.
void check_shadows(Hall& hall);

}  // namespace gridhall
