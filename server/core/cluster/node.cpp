#include "server/core/cluster/node.hpp"

#include "server/core/cluster/following.hpp"
#include "server/core/cluster/handover.hpp"
#include "server/core/cluster/messages.hpp"

namespace gridhall {
namespace {

/// Half the time for which the store keeps notices.
constexpr Duration longest_absence = std::chrono::minutes(5);

}  // namespace

void tend_node(Hall& hall) {
  keep_pulse(hall);
  check_shadows(hall);
  pursue_errands(hall);
  ask_again_for_prompts(hall);
}

void seal_node(Hall& hall, Batch& batch) {
  Cluster& cluster = *hall.cluster;
  batch.cluster.in_touch = is_in_touch(hall);
  if (hall.journal.writable()) {
    release_leaving(hall, batch.cluster);
    announce_attendance(hall, batch.cluster);
    batch.cluster.ended_claims = cluster.claims.take_unheld();
  }
  if (std::exchange(cluster.pulse.nudge_due, false) && cluster.pulse.fences.size() > 1)
    post(hall, subject_of_all(hall), {{"kind", "nudge"}});
  cluster.pending.seal();
}

void void_node(Hall& hall) {
  Cluster& cluster = *hall.cluster;
  for (const auto& [id, session] : hall.sessions) cast_shadow(hall, session);
  cluster.pending.failed();
  // That also took back the followers of games just adopted, who are still owed their start.
  for (const auto& [id, session] : hall.sessions) cast_shadow(hall, session);
  cluster.stand_ins.clear();
  cluster.leaving.clear();
  cluster.offers = {};
  cluster.shadows.checking = false;
  const Pulse before = std::exchange(cluster.pulse, Pulse());
  cluster.pulse.stopping = before.stopping;
  cluster.pulse.cursor = before.cursor;
  cluster.pulse.seen = before.seen;
}

void reload_node(Hall& hall, const Membership& membership) {
  Cluster& cluster = *hall.cluster;
  const bool is_first = cluster.self.fence == 0;
  if (!is_first) cluster.bus.listen(subject_of_node(hall, cluster.self.fence), false);
  cluster.self = membership;
  cluster.bus.listen(subject_of_node(hall, cluster.self.fence), true);
  if (is_first) cluster.bus.listen(subject_of_all(hall), true);

  const bool has_missed_notices =
      is_first || hall.host.now() > cluster.pulse.seen + longest_absence;
  if (has_missed_notices) {
    cluster.pulse.cursor = membership.cursor;
    cluster.pulse.seen = hall.host.now();
  }
  cluster.attendance = {};
  for (AttendanceRow& row : std::exchange(cluster.self.attendance, {}))
    cluster.attendance.elsewhere[row.fence][row.player] = std::move(row.text);
  for (auto& [id, connection] : hall.connections) {
    // Signing in again is the way to learn what they said.
    if (has_missed_notices && connection.player() != 0)
      hall.connections.close_after_output(connection);
    note_attendance(hall, connection.player());
  }
  for (const auto& [id, session] : hall.sessions) take_over(hall, session);
}

}  // namespace gridhall
