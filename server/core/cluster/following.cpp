#include "server/core/cluster/following.hpp"

#include "server/core/cluster/messages.hpp"

namespace gridhall {
namespace {

constexpr Duration between_sweeps{250};
constexpr Duration quiet_before_check{750};
constexpr std::int64_t most_shadows_in_a_sweep = 2500;
/// Long enough for any notice about the session to have come.
constexpr Duration unused_shadow_stays{5'000};

bool has_audience(Hall& hall, Shadow& shadow) {
  for (const auto& [player, since] : std::map(shadow.followers)) {
    if (hall.connections.of(player).empty()) hall.cluster->shadows.remove_follower(shadow, player);
  }
  return !shadow.ended() &&
         !(shadow.followers.empty() && hall.connections.watching(shadow.id).empty());
}

/// Adds the `seq` of each quiet shadow among the next few.
void sweep_shadows(Hall& hall, std::map<std::string, std::int64_t>& seqs) {
  const Time now = hall.time.now();
  for (Shadow* shadow : hall.cluster->shadows.next_few(most_shadows_in_a_sweep)) {
    if (has_audience(hall, *shadow)) {
      follow_session(hall, shadow->id);
      if (now < shadow->checked + quiet_before_check) continue;
      shadow->checked = now;
      seqs.try_emplace(shadow->id, shadow->at ? shadow->at->seq : -1);
    } else if (now >= shadow->used + unused_shadow_stays) {
      drop_shadow(hall, *shadow);
    }
  }
}

void repair_shadows(Hall& hall, const std::map<std::string, std::string>& records) {
  for (const auto& [id, text] : records) {
    Shadow* shadow = hall.cluster->shadows.find(id);
    if (shadow == nullptr) continue;
    if (text.empty()) {
      drop_shadow(hall, *shadow);
    } else {
      learn(hall, *shadow, read_record(text));
    }
  }
}

}  // namespace

Shadow& follow_session(Hall& hall, const std::string& id) {
  Shadow& shadow = hall.cluster->shadows.find_or_add(id);
  shadow.used = hall.time.last_seen();
  if (!std::exchange(shadow.listening, true))
    hall.cluster->bus.listen(subject_of_session(hall, id), true);
  return shadow;
}

void drop_shadow(Hall& hall, Shadow& shadow) {
  if (shadow.listening) hall.cluster->bus.listen(subject_of_session(hall, shadow.id), false);
  hall.cluster->shadows.remove(shadow);
}

const std::vector<Connection*>& audience_of(Hall& hall, const Shadow& shadow) {
  return hall.connections.audience(shadow.id, shadow.followers,
                                   [](const auto& follower) { return follower.first; });
}

void move_shadow(Hall& hall, Shadow& shadow, const Glance& glance) {
  Shadows& shadows = hall.cluster->shadows;
  if (shadow.at) {
    hall.cluster->pending.if_failed([&shadows, id = shadow.id, before = *shadow.at] {
      if (Shadow* still_there = shadows.find(id)) still_there->at = before;
    });
  }
  shadow.at = glance;
  shadow.checked = hall.time.last_seen();
}

void learn(Hall& hall, Shadow& shadow, const Glance& glance) {
  const Glance known = shadow.at.value_or(glance);
  if (glance.seq < known.seq) return;
  const bool missed_events = glance.seq > known.seq;
  const PlayerId unprompted = glance.turn > known.turn ? glance.mover : 0;
  if (missed_events) ++hall.metrics.gaps_repaired;
  if (missed_events || unprompted != 0) {
    for (Connection* connection : audience_of(hall, shadow)) {
      Presence& presence = hall.connections.edit(*connection);
      if (missed_events) presence.behind.try_emplace(shadow.id, known.seq);
      if (unprompted != 0 && connection->player() == unprompted)
        presence.prompts_owed.insert(shadow.id);
      if (glance.ended) hall.connections.set_watching(*connection, shadow.id, false);
    }
  }
  move_shadow(hall, shadow, glance);
}

void learn(Hall& hall, Shadow& shadow, const SessionRecord& record) {
  keep_followers(hall, shadow, players_seated_in(record), record.seq);
  learn(hall, shadow, glance_at(record));
}

void seat_follower(Hall& hall, Shadow& shadow, PlayerId player, std::int64_t since) {
  if (shadow.followers.contains(player)) return;
  Shadows& shadows = hall.cluster->shadows;
  shadows.add_follower(shadow, player, since);
  hall.cluster->pending.if_failed([&shadows, id = shadow.id, player] {
    if (Shadow* still_there = shadows.find(id)) shadows.remove_follower(*still_there, player);
  });
  const Glance& at = shadow.at.value();
  for (const ConnectionId id : hall.connections.of(player)) {
    Presence& presence = hall.connections.edit(hall.connections[id]);
    if (at.seq > since && !presence.watching.contains(shadow.id))
      presence.behind.try_emplace(shadow.id, since);
    if (at.mover == player) presence.prompts_owed.insert(shadow.id);
  }
}

void keep_followers(Hall& hall, Shadow& shadow, const std::vector<PlayerId>& seated,
                    std::int64_t seq) {
  for (const auto& [player, since] : std::map(shadow.followers)) {
    if (since < seq && std::ranges::count(seated, player) == 0)
      hall.cluster->shadows.remove_follower(shadow, player);
  }
}

void check_shadows(Hall& hall) {
  Shadows& shadows = hall.cluster->shadows;
  if (shadows.checking || !hall.journal.readable()) return;
  std::map<std::string, std::int64_t> seqs;
  for (const std::string& id : std::exchange(shadows.unsure, {})) seqs[id] = -1;
  if (hall.time.now() >= shadows.next_sweep) {
    shadows.next_sweep = hall.time.now() + between_sweeps;
    sweep_shadows(hall, seqs);
  }
  if (seqs.empty()) return;
  shadows.checking = true;
  hall.journal.read(
      [seqs = std::move(seqs)](Store& store) { return store.cluster().moved_on(seqs); },
      [&hall](Result<std::map<std::string, std::string>>& records) {
        hall.cluster->shadows.checking = false;
        if (records.failed()) return;
        repair_shadows(hall, records.get());
        check_shadows(hall);
      });
}

}  // namespace gridhall
