#include "server/core/cluster/peers.hpp"

#include "server/core/cluster/messages.hpp"
#include "server/core/hall.hpp"

namespace gridhall {
namespace {

constexpr Duration between_beats{500};
// How long a node may have been silent and still be given sessions; and before its clients are
// taken to have gone to other nodes.
constexpr Duration silence_in_touch{1'500};
constexpr Duration silence_written_off = 2 * lease_length;

/// When the bus last worked between this node and every other that claims to be on it.
Time heard_from_all(Hall& hall, const std::vector<Peer>& peers, Time asked) {
  Cluster& cluster = *hall.cluster;
  const std::map<Fence, Time> before = std::exchange(cluster.pulse.beats.heard, {});
  Time earliest = asked;
  for (const Peer& peer : peers) {
    if (peer.node == cluster.self.node) continue;
    const auto known = before.find(peer.fence);
    const bool excused =
        known == before.end() || peer.silent_for >= silence_in_touch || !is_in_touch(hall);
    const Time heard = cluster.pulse.beats.heard[peer.fence] = excused ? asked : known->second;
    earliest = std::min(earliest, heard);
  }
  return earliest;
}

void note_split(Hall& hall, bool split) {
  if (std::exchange(hall.cluster->pulse.beats.split, split) == split) return;
  hall.host.report(split ? "another node uses this store but is not heard on the bus, so clocks "
                           "are stopped; give every node the same NATS server or cluster"
                         : "the bus is no longer split");
}

}  // namespace

void send_beat_if_due(Hall& hall) {
  Pulse& pulse = hall.cluster->pulse;
  if (pulse.fences.size() < 2 || hall.time.now() < pulse.beats.next) return;
  pulse.beats.next = hall.time.now() + between_beats;
  send_at_once(hall, subject_of_all(hall),
               encoded({{"kind", "beat"}, {"fence", hall.cluster->self.fence}}));
}

void hear_beat(Hall& hall, const Json& beat) {
  hall.cluster->pulse.beats.heard[beat.at("fence")] = hall.time.now();
}

bool count_peers(Hall& hall, const std::vector<Peer>& peers, Time asked) {
  Cluster& cluster = *hall.cluster;
  Pulse& pulse = cluster.pulse;
  const std::set<Fence> before = std::exchange(pulse.fences, {});
  pulse.calm_until = heard_from_all(hall, peers, asked);
  note_split(hall, pulse.calm_until + lease_length < asked);
  int others_in_touch = 0;
  for (const Peer& peer : peers) {
    pulse.fences.insert(peer.fence);
    if (peer.node == cluster.self.node) {
      pulse.share = others_in_touch;
    } else if (peer.silent_for < silence_written_off) {
      others_in_touch += peer.silent_for < silence_in_touch ? 1 : 0;
      pulse.calm_until = std::min(pulse.calm_until, asked - peer.silent_for);
    }
  }
  pulse.shares = is_in_touch(hall) ? others_in_touch + 1 : 0;
  if (cluster.bus.connected() || others_in_touch == 0) {
    pulse.cut_off.reset();
  } else if (!pulse.cut_off) {
    pulse.cut_off = asked;
  }
  std::erase_if(cluster.attendance.elsewhere,
                [&](const auto& node) { return !pulse.fences.contains(node.first); });
  if (!before.empty() && before.size() != peers.size()) {
    hall.host.report(
        fmt::format("the number of nodes went from {} to {}", before.size(), peers.size()));
  }
  return !std::ranges::includes(pulse.fences, before);
}

}  // namespace gridhall
