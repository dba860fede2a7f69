#pragma once

#include <map>
#include "server/core/contests/tables.hpp"

// Seeks across nodes. Each node offers its own in the store and works out the same tables from all
// of them. It starts those whose first seeker is its own, once the store has given it every seat.
namespace gridhall {

struct Hall;
class Call;

struct Offers {
  struct Offer {
    /// With its time by the calendar, which nodes have in common.
    Seeker seeker;
    /// When it was last ready to be paired.
    Time wanted;
  };

  std::map<std::int64_t, Offer> by_id;
  bool under_way = false;
  Time next;
};

void match_seeks_across_nodes(Hall& hall);
void take_match(Hall& hall, const Json& notice);
/// Takes the offers of the call's connection back, and gives `then` the number that another node
/// had already matched.
void withdraw_offers(Call& call, std::function<void(std::int64_t)> then);

}  // namespace gridhall
