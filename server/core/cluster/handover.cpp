#include "server/core/cluster/handover.hpp"

#include "server/core/cluster/following.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/intake.hpp"

namespace gridhall {
namespace {

/// Time for a new game's first prompt to find its player.
constexpr Duration first_turn_grace{1'000};

void adopt_session(Hall& hall, const std::string& text, bool interrupted) {
  Session& session = take_in_session(hall, text);
  take_over(hall, session);
  check_attendance(hall, session);
  begin_turn(hall, session, interrupted ? hall.settings.grace.value : first_turn_grace);
}

}  // namespace

void adopt(Hall& hall, const Adopted& adopted) {
  // The lease of what cannot be read is kept, or it would go round the nodes for ever.
  for (const Adopted::Session& session : adopted.sessions)
    take_in_unless_damaged(hall, [&] { adopt_session(hall, session.record, session.interrupted); });
  for (const TournamentRow& row : adopted.tournaments)
    take_in_unless_damaged(hall, [&] { take_in_tournament(hall, row); });
  hall.metrics.adoptions += std::ssize(adopted.sessions) + std::ssize(adopted.tournaments);
}

void take_over(Hall& hall, const Session& session) {
  Shadow* shadow = hall.cluster->shadows.find(session.record.id);
  if (shadow == nullptr) return;
  learn(hall, *shadow, session.record);
  drop_shadow(hall, *shadow);
}

Shadow& cast_shadow(Hall& hall, const Session& session) {
  Shadows& shadows = hall.cluster->shadows;
  Shadow& shadow = shadows.find_or_add(session.record.id);
  if (!shadow.at) shadow.at = glance_at(session.record);
  shadow.used = hall.time.last_seen();
  for (const PlayerId player : players_seated_in(session.record))
    shadows.add_follower(shadow, player, 0);
  return shadow;
}

void consider_spreading(Hall& hall, const SessionRecord& record) {
  if (!hall.cluster || hall.cluster->pulse.shares < 2) return;
  if (!record.tournament.empty() ||
      (record.status == Status::playing && players_seated_in(record).empty()))
    hall.cluster->leaving.insert(record.id);
}

void give_everything_up(Hall& hall) {
  for (const auto& [id, session] : hall.sessions) hall.cluster->leaving.insert(id);
  for (const auto& [id, tournament] : hall.tournaments) hall.cluster->leaving.insert(id);
  hall.journal.schedule();
}

void release_leaving(Hall& hall, ClusterChanges& changes) {
  for (const std::string& id : std::exchange(hall.cluster->leaving, {})) {
    if (Session* session = hall.sessions.find(id); session != nullptr && !session->ended()) {
      cast_shadow(hall, *session);
      follow_session(hall, id);
      hall.sessions.release(*session);
    } else if (hall.tournaments.erase(id) == 0) {
      continue;
    }
    changes.released.push_back(id);
  }
  if (changes.released.empty()) return;
  hall.cluster->pulse.nudge_due = true;
  pulse_soon(hall);
}

}  // namespace gridhall
