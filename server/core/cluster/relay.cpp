#include "server/core/cluster/relay.hpp"

#include <span>
#include "server/core/broadcast.hpp"
#include "server/core/cluster/following.hpp"
#include "server/core/cluster/messages.hpp"
#include "server/core/session_view.hpp"

namespace gridhall {
namespace {

/// The player to move is prompted through another node if they may have a connection there.
bool may_be_elsewhere(const Hall& hall, PlayerId player) {
  return hall.connections.of(player).empty() || hall.cluster->attendance.is_elsewhere(player);
}

/// People get the board with each prompt; this asks for it for those who get none.
void ask_to_draw(Hall& hall, const Shadow& shadow, const Connection& connection, const Json& news,
                 bool is_cause) {
  const bool has_turns = shadow.at.value().turn > 0;
  if (shadow.ended() || (has_turns ? shadow.followers.contains(connection.player()) : !is_cause))
    return;
  const Json first = Json::parse(news.at("events").at(0).get_ref<const std::string&>());
  if (first.at("event") == "joined" || first.at("event") == "left") return;
  ask_for_drawing(hall, shadow.id, connection, has_turns ? Json::object() : first);
}

void deliver_news(Hall& hall, const Shadow& shadow, Connection& connection, const Json& news,
                  bool prompted) {
  Cluster& cluster = *hall.cluster;
  const std::int64_t seq_before = shadow.at.value().seq - std::ssize(news.at("events"));
  const auto cause = news.find("cause");
  const bool is_cause =
      cause != news.end() && cause->at(0) == cluster.self.node && cause->at(1) == connection.id;
  // A reply that was lost is fetched again, and must still come before its events.
  const auto errand = cluster.errands.find(connection.id);
  if ((is_cause && errand != cluster.errands.end() && cause->at(2) == errand->second.number) ||
      !can_keep_up(hall, connection, shadow.id, is_cause)) {
    return fall_behind(hall, connection, shadow.id, seq_before, prompted);
  }
  for (const Json& line : news.at("events"))
    hall.connections.send_written(connection, line.get_ref<const std::string&>());
  if (!prompted) {
    if (connection.form == Form::text) ask_to_draw(hall, shadow, connection, news, is_cause);
  } else if (news.contains("prompt")) {
    deliver_prompt(hall, connection, shadow.id, text_at(news, "prompt"));
  } else {
    hall.connections.edit(connection).prompts_owed.insert(shadow.id);
  }
}

}  // namespace

void relay_news(Hall& hall, const Session& session, const Glance& before, const Call* cause) {
  Cluster& cluster = *hall.cluster;
  const SessionRecord& record = session.record;
  // If the round fails, the session becomes a shadow at the point that its audience has reached.
  cluster.pending.if_failed([&cluster, id = record.id, before] {
    if (Shadow* shadow = cluster.shadows.find(id)) shadow->at = before;
  });
  const bool has_remote_cause = cause != nullptr && cause->stand_in != nullptr;
  if (cluster.pulse.fences.size() == 1 && !has_remote_cause) return;

  Json news{{"kind", "news"},
            {"session", record.id},
            {"owner", cluster.self.fence},
            {"before", before},
            {"after", glance_at(record)}};
  Json& events = news["events"] = Json::array();
  for (const EventRow& row :
       std::span(hall.journal.unstored().events).last(record.seq - before.seq))
    events.push_back(row.line);
  if (record.turn > before.turn && record.mover() != 0 && may_be_elsewhere(hall, record.mover()))
    news["prompt"] = prompt_of(session, hall.time.now()).object();
  if (session.milestone_seq > before.seq) news["seated"] = players_seated_in(record);
  if (has_remote_cause) {
    const StandIn& origin = *cause->stand_in;
    news["cause"] = {origin.gateway, origin.client, origin.number};
  }
  post(hall, subject_of_session(hall, record.id), news);
  if (session.ended() && !record.tournament.empty()) cluster.pulse.nudge_due = true;
}

void hear_news(Hall& hall, const Json& news) {
  Shadow* shadow = hall.cluster->shadows.find(text_at(news, "session"));
  if (shadow == nullptr) return;
  const Glance before = news.at("before");
  const Glance after = news.at("after");
  const Glance known = shadow->at.value_or(before);
  shadow->owner = news.at("owner");
  // Someone may have left meanwhile.
  if (known.seq < before.seq) hall.cluster->shadows.unsure.insert(shadow->id);
  if (news.contains("seated")) keep_followers(hall, *shadow, news.at("seated"), after.seq);
  if (known.seq != before.seq) {
    learn(hall, *shadow, known.seq < before.seq ? before : after);
    if (known.seq > before.seq) return;
  }

  const PlayerId prompting = after.turn > before.turn ? after.mover : 0;
  if (!shadow->at) shadow->at = before;
  move_shadow(hall, *shadow, after);
  for (Connection* connection : audience_of(hall, *shadow)) {
    deliver_news(hall, *shadow, *connection, news,
                 prompting != 0 && connection->player() == prompting);
    if (after.ended) hall.connections.set_watching(*connection, shadow->id, false);
  }
}

}  // namespace gridhall
