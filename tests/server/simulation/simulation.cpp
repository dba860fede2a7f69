#include "tests/server/simulation/simulation.hpp"

#include <algorithm>
#include <array>

#include "tests/server/simulation/arena/arena_run.hpp"
#include "tests/server/simulation/audit.hpp"
#include "tests/server/simulation/inspector.hpp"
#include "tests/server/simulation/player.hpp"
#include "tests/server/simulation/requests.hpp"
#include "tests/server/simulation/storm.hpp"

namespace gridhall::simulation {
namespace {

using namespace std::chrono_literals;

constexpr Duration tick = 10ms;
constexpr int ticks_of_storm = 220;
constexpr std::int64_t queue_limit = 3000;
/// A queue with room takes one more whole message, or one move's events and prompt.
constexpr std::size_t longest_burst = 8000;
/// Parts of what a server may tell its operator in a storm.
constexpr std::array expected_reports{"a write failed", "a read failed", "this node took over",
                                      "the store", "the number of nodes", "on the bus, so clocks",
                                      "no longer split",
                                      // Of a game that was given up while it was being loaded.
                                      "the session is not held here"};

Settings tight_settings() {
  Settings settings;
  settings.bot_threads = 1;
  settings.queued_bytes.value = queue_limit;
  settings.stall.value = 1s;
  settings.unload.value = 300ms;
  settings.grace.value = 500ms;
  settings.waiting.value = settings.abandon.value = settings.idle.value = 10s;
  settings.invitation.value = 6s;
  return settings;
}

class Run {
 public:
  Run(std::uint64_t seed, Totals& totals)
      : dice_(Seed::from_number(seed)),
        totals_(totals),
        world_(tight_settings(), seed, seed % 2 == 0 ? 1 : 3),
        storm_((is_alone() ? storm_for_lone_server : storm_for_cluster)(world_, dice_, history_,
                                                                        totals)) {
    const auto note = [this](const Batch& batch) { history_.note_commit(batch, world_.now()); };
    world_.store.on_commit = note;
    for (world::SharedStore& store : world_.stores) store.on_commit = note;
    for (const char* name : client_names)
      players_.emplace_back(world_, dice_, ledger_, dice_.one_in(4) ? "" : name);
    ledger_.is_club_night = seed % 10 < 2;
    if (ledger_.is_club_night) players_.front().host_club_night();
    totals.clusters += is_alone() ? 0 : 1;
  }

  void storm() {
    storm_->begin();
    for (int count = 0; count < ticks_of_storm; ++count) {
      advance(storm_->blow());
      Player& player = players_[dice_.below(3)];
      if (player.idle() && dice_.one_in(2)) player.take_initiative();
      disturb(player);
      if (is_alone() && dice_.one_in(150)) compare_with_recovered();
    }
    storm_->end();
  }

  void calm() {
    for (Player& player : players_) {
      world_.set_stalled(player.pipe(), false);
      player.doze(0ms);
      player.stop_seeking();
    }
    // Then each node has found its feet again, and no commit is under way.
    for (int count = 0; count < 10; ++count) advance(100ms);
    audit_owners(world_);
    const Time limit = world_.now() + 2min;
    // Long enough for a seek that was already taken to start, and for all that is owed to be read.
    for (Time over = limit; world_.now() < over + 2s;) {
      insist(world_.now() < limit, "games or requests went on after the faults had stopped");
      advance(std::ranges::all_of(players_, &Player::idle) ? 250ms : tick);
      over = all_over() ? std::min(over, world_.now()) : limit;
    }
  }

  void audit() {
    Store& store = world_.store.sound();
    insist(world_.longest_queue <= queue_limit + longest_burst, "{} bytes were queued",
           world_.longest_queue);
    for (const std::string& report : world_.reports) {
      const auto is_in_it = [&](const char* part) {
        return report.find(part) != std::string::npos;
      };
      insist(std::ranges::any_of(expected_reports, is_in_it), "the server reported: {}", report);
    }
    const StoredSessions sessions = audit_store(store, ledger_, history_);
    audit_clocks(sessions, ledger_, history_, totals_);
    audit_ratings(store.contests(), sessions, ledger_, totals_);
    for (const Player& player : players_) audit_player(store, player, sessions);
    audit_agreements(sessions, ledger_, totals_);
    audit_online(world_, players_);
    for (const auto& [id, told] : ledger_.tournaments) {
      const std::vector<Json> replies =
          inspector_.ask("", {{{"cmd", "standings"}, {"tournament", id}},
                              {{"cmd", "pairings"}, {"tournament", id}},
                              {{"cmd", "log"}, {"tournament", id}}});
      audit_tournament(replies.at(0), replies.at(1).at("pairings"), replies.at(2).at("log"),
                       sessions, told);
      totals_.acts += int_at(replies.at(0), "acts");
      totals_.tournaments_finished += replies.at(0).at("reason") == "finished" ? 1 : 0;
    }
    for (const auto& [id, session] : sessions) {
      const Told& told = ledger_.told_of(id);
      if (told.created && !session.events.back().at("winners").empty())
        inspector_.verify_export(id);
      ++totals_.sessions;
      totals_.games_from_seeks += told.created || session.record.contains("tournament") ? 0 : 1;
      totals_.moves += std::ssize(told.moves) + std::ssize(told.monsters_placed);
    }
    totals_.takeovers += world_.database.takeovers;
    totals_.handovers += world_.database.handovers;
    add_to_digest(totals_.digest, std::to_string(ledger_.digest));
  }

 private:
  bool is_alone() const { return world_.size() == 1; }

  void advance(Duration time) {
    for (Player& player : players_) player.step();
    world_.pass(time);
    // PostgreSQL would refuse these too, but only a node that has lost track of its leases asks.
    if (!world_.database.objections.empty()) broken("{}", world_.database.objections.front());
  }

  bool all_over() {
    if (!std::ranges::all_of(players_, &Player::idle)) return false;
    const LiveSessions live = world_.store.sound().live_sessions();
    return live.records.empty() && live.tournaments.empty();
  }

  void disturb(Player& player) {
    // A cluster's races need connections that last through its faults.
    const std::uint32_t odds = is_alone() ? 50 : 90;
    if (dice_.one_in(odds)) {
      ++totals_.disconnects;
      world_.hang_up(player.pipe());
    } else if (dice_.one_in(player.pipe().stalled ? 12 : odds)) {
      totals_.stalls += player.pipe().stalled ? 0 : 1;
      world_.set_stalled(player.pipe(), !player.pipe().stalled);
    } else if (dice_.one_in(150)) {
      player.doze(dice_.up_to(is_alone() ? 1s : 6s));
    }
  }

  void compare_with_recovered() {
    storm_->end();
    world_.pass(600ms);
    const std::string token = players_[dice_.below(3)].token();
    const auto live = inspector_.states_for(token);
    ++totals_.crashes;
    world_.restart();
    for (const auto& [moment, recovered] : inspector_.states_for(token)) {
      // Bots may have moved on since.
      const auto before = live.find(moment);
      if (before != live.end() && before->second != recovered)
        broken("{} came back as {}", to_line(before->second), to_line(recovered));
    }
    storm_->begin();
  }

  Dice dice_;
  Totals& totals_;
  Ledger ledger_;
  History history_;
  world::World world_;
  Inspector inspector_{world_, ledger_};
  std::unique_ptr<Storm> storm_;
  std::deque<Player> players_;
};

}  // namespace

void simulate(std::uint64_t seed, Totals& totals) {
  Run run(seed, totals);
  run.storm();
  run.calm();
  run.audit();
  if (seed % 40 < 2) simulate_arena(seed, totals);
}

}  // namespace gridhall::simulation
