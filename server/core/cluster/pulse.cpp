#include "server/core/cluster/pulse.hpp"

#include "server/core/cluster/following.hpp"
#include "server/core/cluster/handover.hpp"
#include "server/core/cluster/notices.hpp"
#include "server/core/contests/director.hpp"
#include "server/core/contests/game_stops.hpp"
#include "server/core/deadlines.hpp"

namespace gridhall {
namespace {

constexpr Duration between_pulses{250};
constexpr Duration least_between_pulses{15};
constexpr Duration silence_that_stops_clocks{2'500};

struct Sighting {
  Adopted adopted;
  Notices notices;
  std::vector<Peer> peers;
  std::int64_t last_serial = 0;
  std::vector<std::string> finished_games;
};

void run_clocks(Hall& hall, bool run) {
  if (std::exchange(hall.cluster->pulse.clocks_run, run) != run) restart_clocks(hall);
}

bool is_calm(Hall& hall) {
  const Pulse& pulse = hall.cluster->pulse;
  return is_in_touch(hall) && !pulse.fences.empty() &&
         hall.time.now() < pulse.calm_until + silence_that_stops_clocks;
}

void take_sighting(Hall& hall, Sighting& seen, Time asked) {
  Cluster& cluster = *hall.cluster;
  Pulse& pulse = cluster.pulse;
  hall.last_serial = std::max(hall.last_serial, seen.last_serial);
  if (count_peers(hall, seen.peers, asked)) restart_clocks(hall);
  run_clocks(hall, is_calm(hall));

  cluster.pending.if_failed([&pulse, before = std::exchange(pulse.cursor, seen.notices.cursor)] {
    pulse.cursor = before;
  });
  pulse.seen = hall.host.now();
  std::vector<Json> notices;
  notices.reserve(seen.notices.texts.size());
  for (const std::string& text : seen.notices.texts) notices.push_back(Json::parse(text));
  take_seating_notices(hall, notices);
  adopt(hall, seen.adopted);
  stop_adopted_games(hall);
  take_other_notices(hall, notices);
  collect_results(hall, seen.finished_games);
  check_shadows(hall);

  if (!seen.adopted.sessions.empty()) pulse_soon(hall);
  if (pulse.cut_off && asked >= *pulse.cut_off + lease_length) give_everything_up(hall);
  for (const auto& step : std::exchange(pulse.waiting, {})) step();
}

void take_pulse(Hall& hall) {
  Pulse& pulse = hall.cluster->pulse;
  const Time asked = pulse.last = hall.time.now();
  pulse.next = asked + between_pulses;
  pulse.under_way = true;
  hall.journal.read(
      [share = pulse.share, shares = is_in_touch(hall) ? pulse.shares : 0, cursor = pulse.cursor,
       games = games_played_elsewhere(hall)](Store& store) {
        ClusterStore& shared = store.cluster();
        shared.evict_lapsed();
        // In this order, an adopted session's notices are among these, and their nodes listed.
        return Sighting{shares > 0 ? shared.adopt(share, shares) : Adopted(),
                        shared.notices(cursor), shared.peers(), shared.last_serial(),
                        games.empty() ? games : shared.finished(games)};
      },
      [&hall, &pulse, asked](Result<Sighting>& seen) {
        pulse.under_way = false;
        hall.time.wake_by(pulse.next);
        // Then the next commit fails too, and the node starts again from the store.
        if (!seen.failed()) take_sighting(hall, seen.get(), asked);
      });
}

}  // namespace

void keep_pulse(Hall& hall) {
  Pulse& pulse = hall.cluster->pulse;
  const bool connected = hall.cluster->bus.connected();
  if (!connected && pulse.clocks_run) pulse.upset = true;
  if (!hall.journal.writable()) return;
  send_beat_if_due(hall);
  if (connected && std::exchange(pulse.upset, false)) notify(hall, {{"kind", "upset"}});
  if (!is_calm(hall)) run_clocks(hall, false);
  if (pulse.under_way) return;
  if (hall.time.now() >= pulse.next) return take_pulse(hall);
  hall.time.wake_by(pulse.next);
}

void pulse_soon(Hall& hall) {
  Pulse& pulse = hall.cluster->pulse;
  pulse.next = pulse.last + least_between_pulses;
  if (!pulse.under_way) hall.time.wake_by(pulse.next);
}

bool is_in_touch(const Hall& hall) {
  return hall.cluster->bus.connected() && !hall.cluster->pulse.stopping;
}

void restart_clocks(Hall& hall) {
  for (auto& [id, session] : hall.sessions) {
    session.timing.clock_started.reset();
    restart_waits(hall, session);
    if (!session.record.bot_to_move()) begin_turn(hall, session, hall.settings.grace.value);
  }
}

}  // namespace gridhall
