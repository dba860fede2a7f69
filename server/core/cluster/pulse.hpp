#pragma once

#include <functional>
#include <set>
#include "server/core/cluster/peers.hpp"
#include "server/store/rows.hpp"

namespace gridhall {

struct Hall;

/// A node's regular look at the store: who else is there, what they have said, and what is free.
struct Pulse {
  /// Every node's, this one's too. Empty until the first look.
  std::set<Fence> fences;
  /// This node's rank among those that are in touch, and their number; 0 if it is not one of them.
  int share = 0;
  int shares = 0;
  /// Up to when every client is known to have had a working path to every session. No clock runs
  /// out before this has passed its deadline.
  Time calm_until;
  bool clocks_run = false;
  bool stopping = false;
  Beats beats;

  /// Where the notices go on, and when by the calendar that was.
  std::string cursor;
  Time seen;
  Time next;
  Time last;
  bool under_way = false;
  /// The other nodes should look as soon as this round is stored.
  bool nudge_due = false;
  /// The bus has been down since the others were last told.
  bool upset = false;
  /// Since when others have had the bus and this node has not.
  std::optional<Time> cut_off;
  /// To run after the next look.
  std::vector<std::function<void()>> waiting;
};

/// Looks, if it is time to, and stops or starts the clocks.
void keep_pulse(Hall& hall);
void pulse_soon(Hall& hall);
/// Whether this node's clients can reach other nodes, and will go on being able to.
bool is_in_touch(const Hall& hall);
/// Gives back the time of every turn under way, as a restart does.
void restart_clocks(Hall& hall);

}  // namespace gridhall
