#pragma once

#include "tests/server/simulation/history.hpp"
#include "tests/server/simulation/player.hpp"
#include "tests/server/simulation/totals.hpp"

// Those that take stored sessions are for when every request is answered and every game is over.
namespace gridhall::simulation {

struct StoredSession {
  Json record = Json::object();
  std::vector<Json> events;
};

/// By id.
using StoredSessions = std::map<std::string, StoredSession>;

/// Checks that the store holds all that clients were told, each thing once, and nothing else that
/// they asked for.
StoredSessions audit_store(Store& store, const Ledger& ledger, const History& history);

/// Checks that the player heard all of each session that it follows, and that no seek of its was
/// matched twice.
void audit_player(Store& store, const Player& player, const StoredSessions& sessions);

/// Checks that no turn was charged for an outage, nor lost for want of a prompt.
void audit_clocks(const StoredSessions& sessions, const Ledger& ledger, const History& history,
                  Totals& totals);

/// Checks that each rated game, and no other, is once in each of its players' ratings.
void audit_ratings(ContestStore& store, const StoredSessions& sessions, const Ledger& ledger,
                   Totals& totals);

/// Checks that a tournament counts each of its games once, and has each act that anyone was told
/// of.
void audit_tournament(const Json& standings, const Json& pairings, const Json& log,
                      const StoredSessions& sessions, const ToldOfTournament& told);

/// Checks that the nodes, all running, have in memory just what they hold the leases of.
void audit_owners(world::World& world);

/// Checks that a Scrabble state's board, racks and bag still add up to the tile set.
void audit_tiles(const Json& state);

/// Invitations led to what was answered, and a game was called off only by all its players.
void audit_agreements(const StoredSessions& sessions, const Ledger& ledger, Totals& totals);
/// Every node lists just those who have not hidden.
void audit_online(world::World& world, const std::deque<Player>& players);

}  // namespace gridhall::simulation
