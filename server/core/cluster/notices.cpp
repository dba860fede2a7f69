#include "server/core/cluster/notices.hpp"

#include "server/core/cluster/following.hpp"
#include "server/core/contests/announcements.hpp"
#include "server/core/contests/game_stops.hpp"
#include "server/core/expulsion.hpp"
#include "server/core/players.hpp"

namespace gridhall {
namespace {

using Takers = std::map<std::string_view, void (*)(Hall&, const Json&)>;

void take_seating(Hall& hall, const Json& notice) {
  const std::string& id = text_at(notice, "session");
  if (const Session* own = hall.sessions.find(id); own != nullptr && !own->ended()) return;
  const Glance before = notice.at("before");
  for (const PlayerId player : notice.at("players")) {
    if (hall.connections.of(player).empty()) continue;
    Shadow& shadow = follow_session(hall, id);
    const auto left = shadow.leavers.find(player);
    const bool has_left_since = left != shadow.leavers.end() && left->second > before.seq;
    if (has_left_since || shadow.followers.contains(player)) continue;
    learn(hall, shadow, before);
    seat_follower(hall, shadow, player, before.seq);
    hall.cluster->shadows.unsure.insert(id);
    if (notice.at("arranged")) make_current(hall, player, id);
  }
}

void take_ban(Hall& hall, const Json& notice) {
  const std::string& subject = text_at(notice, "subject");
  if ((hall.bans[subject] = notice.at("ban")).empty()) hall.bans.erase(subject);
}

void take_sign_out(Hall& hall, const Json& notice) {
  sign_out_here(hall, {.id = notice.at("player"), .token_hash = notice.at("token_hash")},
                text_at(notice, "why"));
}

void take_rename(Hall& hall, const Json& notice) {
  PlayerRow renamed{.id = notice.at("player"), .registered = notice.at("registered")};
  rename(renamed, notice.at("name"));
  for (const ConnectionId id : hall.connections.of(renamed.id)) {
    PlayerRow& player = hall.connections.edit(hall.connections[id]).player;
    if (player.registered) continue;
    rename(player, renamed.name);
    player.registered = renamed.registered;
    note_attendance(hall, player.id);
  }
  if (renamed.registered) evict_guests_named(hall, renamed.folded_name);
}

void take_expulsion(Hall& hall, const Json& notice) {
  expel_here(hall, notice.at("player"), notice.at("rated"));
}

void take_each(Hall& hall, const Takers& takers, const std::vector<Json>& notices) {
  for (const Json& notice : notices) {
    if (const auto found = takers.find(text_at(notice, "kind")); found != takers.end())
      found->second(hall, notice);
  }
}

}  // namespace

void notify(Hall& hall, const Json& notice) {
  if (!hall.cluster) return;
  hall.journal.batch().cluster.notices.push_back(to_line(notice));
  hall.cluster->pulse.nudge_due = true;
}

void notify_of_seating(Hall& hall, const Session& session, const std::vector<PlayerId>& players,
                       bool arranged) {
  if (!hall.cluster || players.empty()) return;
  notify(hall, {{"kind", "seated"},
                {"session", session.record.id},
                {"before", glance_before_news(session)},
                {"players", players},
                {"arranged", arranged}});
}

void take_seating_notices(Hall& hall, const std::vector<Json>& notices) {
  static const Takers takers{{"seated", take_seating}, {"matched", take_match}};
  take_each(hall, takers, notices);
}

void take_other_notices(Hall& hall, const std::vector<Json>& notices) {
  static const Takers takers{
      {"announced", take_announcement},
      {"attendance", take_attendance},
      {"ban", take_ban},
      {"expelled", take_expulsion},
      {"games_stopped", take_stop},
      {"renamed", take_rename},
      {"signed_out", take_sign_out},
      {"upset", [](Hall& upset, const Json& /*notice*/) { restart_clocks(upset); }}};
  take_each(hall, takers, notices);
}

}  // namespace gridhall
