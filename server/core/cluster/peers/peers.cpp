#include "server/core/cluster/peers/peers.hpp"

namespace gridhall {
namespace {

constexpr Duration between_heartbeats{500};
// How long a node may have been silent and still be given sessions; and before its clients are
// taken to have gone to other nodes.
constexpr Duration silence_in_touch{1'500};
constexpr Duration silence_written_off = 2 * lease_length;

}  // namespace

Peers::Peers(Rooms& rooms, Messenger& messenger) : rooms_(rooms), messenger_(messenger) {
  messenger.on_message("beat", [this](const Json& beat) {
    const Fence fence = beat.at("fence");
    view_.heard[fence] = rooms_.time.now();
    if (beat.contains("sessions")) view_.loads[fence] = beat.at("sessions");
  });
  messenger.subscribe("upset", [this](const Json& /*notice*/) { restart_clocks(); });
}

void Peers::tend() {
  const bool connected = messenger_.connected();
  if (!connected && view_.clocks_run) view_.upset = true;
  if (!rooms_.journal.writable()) return;
  if (view_.fences.size() > 1 && rooms_.time.now() >= view_.next_heartbeat) {
    view_.next_heartbeat = rooms_.time.now() + between_heartbeats;
    messenger_.send_at_once(messenger_.to_all(),
                            encoded({{"kind", "beat"},
                                     {"fence", messenger_.self().fence},
                                     {"sessions", rooms_.sessions.unfinished()}}));
  }
  if (connected && std::exchange(view_.upset, false)) messenger_.tell_others({{"kind", "upset"}});
  if (!is_calm()) run_clocks(false);
}

void Peers::update(const std::vector<Peer>& peers, Time asked) {
  const std::set<Fence> before = std::exchange(view_.fences, {});
  view_.calm_until = heard_from_all(peers, asked);
  note_split(view_.calm_until + lease_length < asked);
  int others_in_touch = 0;
  for (const Peer& peer : peers) {
    view_.fences.insert(peer.fence);
    latest_fence_ = std::max(latest_fence_, peer.fence);
    if (peer.node == messenger_.self().node) {
      view_.share = others_in_touch;
    } else if (peer.silent_for < silence_written_off) {
      others_in_touch += peer.silent_for < silence_in_touch ? 1 : 0;
      view_.calm_until = std::min(view_.calm_until, asked - peer.silent_for);
    }
  }
  std::erase_if(view_.loads,
                [this](const auto& load) { return !view_.fences.contains(load.first); });
  view_.shares = is_in_touch() ? others_in_touch + 1 : 0;
  if (messenger_.connected() || others_in_touch == 0) {
    view_.cut_off.reset();
  } else if (!view_.cut_off) {
    view_.cut_off = asked;
  }

  if (!before.empty() && before.size() != peers.size())
    rooms_.host.report(
        fmt::format("the number of nodes went from {} to {}", before.size(), peers.size()));
  // Some node has gone, or has had to start again.
  if (!std::ranges::includes(view_.fences, before)) restart_clocks();
  run_clocks(is_calm());
}

/// When the bus last worked between this node and every other that claims to be on it.
Time Peers::heard_from_all(const std::vector<Peer>& peers, Time asked) {
  const std::map<Fence, Time> before = std::exchange(view_.heard, {});
  const std::map<NodeId, Time> by_node = std::exchange(heard_by_node_, {});
  Time earliest = asked;
  for (const Peer& peer : peers) {
    if (peer.node == messenger_.self().node) continue;
    const bool excused = peer.silent_for >= silence_in_touch || !is_in_touch();
    Time heard = asked;
    if (!excused && before.contains(peer.fence)) {
      heard = before.at(peer.fence);
    } else if (!excused && by_node.contains(peer.node)) {
      // Reaching the store anew does not mend a split, nor does the time without it show one.
      heard = std::max(by_node.at(peer.node), asked - silence_that_stops_clocks);
    }
    heard_by_node_[peer.node] = view_.heard[peer.fence] = heard;
    earliest = std::min(earliest, heard);
  }
  return earliest;
}

void Peers::note_split(bool split) {
  if (std::exchange(view_.split, split) == split) return;
  rooms_.host.report(split ? "another node uses this store but is not heard on the bus, so clocks "
                             "are stopped; give every node the same NATS server or cluster"
                           : "the bus is no longer split");
}

}  // namespace gridhall
