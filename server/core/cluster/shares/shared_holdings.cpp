#include "server/core/cluster/shares/shared_holdings.hpp"

#include "protocol/command/errors.hpp"

namespace gridhall {
namespace {

constexpr Duration between_counts{1'000};
constexpr Duration longest_wait_for_claim{2'000};
constexpr std::size_t players_in_a_count = 200;
constexpr std::size_t arrivals_in_a_round = 500;
/// A count is reused for a millisecond for each so many sessions, since it costs that much more.
constexpr std::int64_t sessions_in_a_millisecond = 20;
/// Further than this from a limit, a player's requests on several nodes need not take turns.
constexpr std::int64_t games_to_spare = 64;
constexpr std::int64_t cells_to_spare = 16'000'000;

std::size_t digest_of(const std::vector<HoldingRow>& rows) {
  std::string text;
  for (const HoldingRow& row : rows) text += fmt::format("{} {} ", row.player, row.amount.cells);
  return std::hash<std::string>()(text);
}

}  // namespace

Holdings SharedHoldings::elsewhere(PlayerId player) const {
  const auto found = counts_.find(player);
  return found == counts_.end() ? Holdings() : found->second.elsewhere;
}

void SharedHoldings::count_for(Call& call, std::function<void()> then) {
  const PlayerId player = call.player();
  const Command& command = call.envelope.entry->command;
  const bool organising = command.name == "organise";
  if (player == 0 || !command.adds_holdings || !(organising || needs_count(player))) return then();
  call.read([player](Store& store) { return store.cluster().holdings_elsewhere({player}); },
            [this, &call, player, organising, then = std::move(then)](const Counts& counts) {
              note(counts);
              if (!is_near_a_limit(player, organising) || !rooms_.journal.writable()) return then();
              count_with_claim(call, rooms_.time.now() + longest_wait_for_claim, then);
            });
}

/// No other node lets the player have more until what this call does is stored.
void SharedHoldings::count_with_claim(Call& call, Time give_up, const std::function<void()>& then) {
  const PlayerId player = call.player();
  const Claims::Claim claim = claims_.hold(fmt::format("player:{}", player));
  call.read(
      [claim, player](Store& store) {
        ClusterStore& shared = store.cluster();
        return shared.claim(*claim) ? shared.holdings_elsewhere({player}) : Counts();
      },
      [this, &call, claim, give_up, then](const Counts& counts) {
        if (!counts.empty()) {
          claimants_.emplace_back(call.handle(), claim);
          note(counts);
          return then();
        }
        if (rooms_.time.now() >= give_up)
          throw Refusal(error::unavailable, "another node is handling this player's requests",
                        Duration(100));
        rooms_.outages.when_updated(
            call.later([this, &call, give_up, then] { count_with_claim(call, give_up, then); }));
      });
}

bool SharedHoldings::is_near_a_limit(PlayerId player, bool organising) const {
  const Settings& limits = rooms_.settings;
  const Holdings held = rooms_.sessions.held_by(player);
  // The more a player has, the older a count may be.
  const auto is_near = [](std::int64_t amount, std::int64_t to_spare, const Limit& limit) {
    return amount + amount / 4 + to_spare > limit.value;
  };
  return organising || is_near(held.sessions, games_to_spare, limits.player_sessions) ||
         is_near(held.bot_games, games_to_spare, limits.player_bot_games) ||
         is_near(held.cells, cells_to_spare, limits.player_cells);
}

bool SharedHoldings::needs_count(PlayerId player) const {
  const auto found = counts_.find(player);
  if (found == counts_.end() || is_near_a_limit(player, false)) return true;
  const Duration lasts(rooms_.sessions.count_of(player) / sessions_in_a_millisecond);
  return rooms_.time.now() >= found->second.at + std::min(lasts, between_counts);
}

void SharedHoldings::note(const Counts& counts) {
  const Time now = rooms_.time.now();
  for (const auto& [player, holdings] : counts) counts_[player] = {holdings, now};
}

void SharedHoldings::tend() {
  const Time now = rooms_.time.now();
  if (now < next_count_ || counts_under_way_ > 0 || !rooms_.journal.writable()) return;
  next_count_ = now + between_counts;
  std::set<PlayerId> players;
  for (const auto& [id, tournament] : rooms_.tournaments.all())
    players.insert(tournament.organiser);
  for (const auto& [id, connection] : rooms_.connections) {
    if (!rooms_.matchmaker.seeks_of(connection).empty()) players.insert(connection.player());
  }
  // A call may take a while from its count to its check, as when it replays a game.
  std::erase_if(counts_, [&](const auto& entry) {
    return !players.contains(entry.first) && now > entry.second.at + std::chrono::minutes(1);
  });

  for (auto next = players.begin(); next != players.end(); ++counts_under_way_) {
    std::vector<PlayerId> some;
    while (next != players.end() && some.size() < players_in_a_count) some.push_back(*next++);
    rooms_.journal.query(
        {"holdings"}, [some](Store& store) { return store.cluster().holdings_elsewhere(some); },
        [this](Result<Counts>& counts) {
          --counts_under_way_;
          if (!counts.failed()) note(counts.get());
        });
  }
}

/// Empty unless it is here and unfinished.
std::vector<HoldingRow> SharedHoldings::rows_of(const std::string& id) const {
  if (const Tournament* tournament = rooms_.tournaments.find(id))
    return {{id, tournament->organiser, {.tournaments = 1}}};
  const Session* session = rooms_.sessions.find(id);
  if (session == nullptr || session->ended()) return {};
  const SessionRecord& record = session->record;
  std::vector<HoldingRow> rows{
      {id, record.creator, {1, record.has_bots() ? 1 : 0, record.footprint.cells}}};
  for (const PlayerId player : players_seated_in(record)) {
    if (player != record.creator) rows.push_back({id, player, {.sessions = 1}});
  }
  return rows;
}

void SharedHoldings::arrived(const std::string& id) {
  arrivals_.insert(id);
  move(id, -1);
}

void SharedHoldings::move(const std::string& id, int sign) {
  if (counts_.empty()) return;
  for (const HoldingRow& row : rows_of(id)) {
    if (const auto found = counts_.find(row.player); found != counts_.end())
      found->second.elsewhere.add(row.amount, sign);
  }
}

void SharedHoldings::describe(const std::string& id, ClusterChanges& changes) {
  const std::vector<HoldingRow> rows = rows_of(id);
  if (Session* session = rooms_.sessions.find(id)) {
    const std::size_t digest = digest_of(rows);
    if (std::exchange(session->holders_digest, digest) == digest) return;
  }
  changes.holdings.insert(changes.holdings.end(), rows.begin(), rows.end());
}

void SharedHoldings::seal(Batch& batch) {
  for (const SessionRow& row : batch.sessions) describe(row.id, batch.cluster);
  for (const TournamentRow& row : batch.tournaments) describe(row.id, batch.cluster);
  for (std::size_t count = 0; count < arrivals_in_a_round && !arrivals_.empty(); ++count)
    describe(arrivals_.extract(arrivals_.begin()).value(), batch.cluster);

  std::erase_if(claimants_, [](const auto& claimant) { return claimant.first.expired(); });
  std::ranges::move(claims_.take_unheld(), std::back_inserter(batch.cluster.ended_claims));
}

void SharedHoldings::failed() {
  counts_.clear();
  arrivals_.clear();
  counts_under_way_ = 0;
  next_count_ = {};
}

}  // namespace gridhall
