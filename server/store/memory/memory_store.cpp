#include "server/store/memory/memory_store.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "server/store/memory/arenas.hpp"
#include "server/store/memory/contests.hpp"
#include "server/store/memory/kept_session.hpp"

namespace gridhall {
namespace {

/// A few milliseconds' worth, since moves wait behind a prune.
constexpr int most_pruned_at_once = 1000;

class MemoryStore final : public Store {
 public:
  void commit(const Batch& batch) override {
    for (const PlayerRow& player : batch.players) put(player);
    std::vector<KeptSession*> with_news;
    for (auto event = batch.events.begin(); event != batch.events.end();) {
      const std::string& id = event->session;
      KeptSession& kept = *with_news.emplace_back(&sessions_[id]);
      for (; event != batch.events.end() && event->session == id; ++event) kept.append(*event);
    }
    for (const SessionRow& session : batch.sessions) put(session);
    for (KeptSession* session : with_news) session->compress_events();
    for (const SeatRow& seat : batch.seats) put(seat);
    for (const KeyRow& key : batch.keys) put(key);
    for (const auto& [subject, ban] : batch.bans) bans_[subject] = ban;
    if (!batch.bans.empty())
      std::erase_if(bans_, [](const auto& ban) { return ban.second.empty(); });
    write_privacy(batch);
    contests_.write(batch);
    arenas_.write(batch.arenas);
  }

  void probe() override {}

  bool prune(const Cutoffs& cutoffs) override {
    int budget = most_pruned_at_once;
    const auto drop_older = [&](auto& by_age, Time cutoff, const auto& drop) {
      for (; budget > 0 && !by_age.empty() && by_age.begin()->first < cutoff; --budget)
        drop(by_age.extract(by_age.begin()).value());
    };
    drop_older(keys_by_age_, cutoffs.keys, [&](const auto& key) { keys_.erase(key.second); });
    drop_older(with_history_, cutoffs.history, [&](const Ending& ending) {
      sessions_.at(ending.second).drop_events();
      without_history_.insert(ending);
    });
    drop_older(without_history_, cutoffs.sessions,
               [&](const Ending& ending) { budget -= drop_session(ending.second); });
    drop_older(unseated_guests_, cutoffs.history, [&](const auto& guest) {
      by_token_.erase(players_.at(guest.second).row.token_hash);
      players_.erase(guest.second);
      privacy_.erase(guest.second);
    });
    return budget <= 0 || contests_.prune(cutoffs, budget);
  }

  std::optional<std::string> asset(const std::string& id) override {
    return assets_.contains(id) ? std::optional(assets_.at(id)) : std::nullopt;
  }

  Assets keep_assets(const Assets& current) override {
    Assets older;
    for (const auto& [serial, session] : unfinished()) {
      if (const std::string id = session->row().asset; !current.contains(id))
        older.insert(assets_.extract(id));
    }
    assets_ = current;
    assets_.insert(older.begin(), older.end());
    return older;
  }

  LiveSessions live_sessions() override {
    LiveSessions live{.last_serial = last_serial_, .bans = bans_};
    for (const auto& [serial, session] : unfinished())
      live.records.push_back(session->row().record);
    contests_.add_live(live);
    return live;
  }

  std::optional<SessionRow> session_part(const std::string& id, std::int64_t from,
                                         int most) override {
    const auto found = sessions_.find(id);
    if (found == sessions_.end() || !found->second.has_row()) return std::nullopt;
    return found->second.part(from, most);
  }

  std::vector<std::string> list(const ListQuery& query) override {
    BySerial latest;
    for (const auto& [kind, rows] : by_kind_) {
      if (!kind.listed || query.game.value_or(kind.game) != kind.game ||
          query.status.value_or(kind.status) != kind.status) {
        continue;
      }
      const auto first = rows.upper_bound(query.before_serial);
      latest.insert(first, std::ranges::next(first, query.limit, rows.end()));
    }
    std::vector<std::string> records;
    for (const auto& [serial, session] : latest) {
      if (std::ssize(records) < query.limit) records.push_back(session->row().record);
    }
    return records;
  }

  std::vector<std::string> ended_sessions(PlayerId player, int limit) override {
    std::vector<std::string> ids;
    const auto found = players_.find(player);
    if (found == players_.end()) return ids;
    for (const auto& [time, id] : found->second.ended) {
      if (std::ssize(ids) == limit) break;
      ids.push_back(id);
    }
    return ids;
  }

  std::vector<EventRow> events(const std::string& session, std::int64_t since, int limit) override {
    const auto found = sessions_.find(session);
    if (found == sessions_.end()) return {};
    return found->second.events(session, since, limit);
  }

  std::optional<PlayerRow> player(const std::string& token_hash) override {
    const auto found = by_token_.find(token_hash);
    if (found == by_token_.end()) return std::nullopt;
    return players_.at(found->second).row;
  }

  std::optional<PlayerRow> player_with_id(PlayerId id) override {
    const auto found = players_.find(id);
    if (found == players_.end() || found->second.row.id == 0) return std::nullopt;
    return found->second.row;
  }

  PlayerId name_owner(const std::string& folded_name) override {
    const auto found = name_owners_.find(folded_name);
    return found == name_owners_.end() ? 0 : found->second;
  }

  Privacy privacy(PlayerId player) override {
    const auto found = privacy_.find(player);
    return found == privacy_.end() ? Privacy() : found->second;
  }

  std::vector<KeyRow> keys(const std::string& key_hash, PlayerId player) override {
    std::vector<KeyRow> rows;
    for (auto key = keys_.lower_bound({key_hash, player});
         key != keys_.end() && std::ssize(rows) < most_keys_read; ++key) {
      const KeyRow& row = key->second;
      if (row.key_hash != key_hash || (player != 0 && row.player != player)) break;
      rows.push_back(row);
    }
    return rows;
  }

  ContestStore& contests() override { return contests_; }
  ArenaStore& arenas() override { return arenas_; }

 private:
  /// When a session ended, and its id.
  using Ending = std::pair<Time, std::string>;
  using Key = std::pair<std::string, PlayerId>;

  struct Kind {
    Status status = Status::waiting;
    bool listed = true;
    std::string game;

    static Kind of(const SessionRow& row) { return {row.status, row.listed, row.game}; }
    bool operator<(const Kind& other) const {
      return std::tie(status, listed, game) < std::tie(other.status, other.listed, other.game);
    }
  };

  struct KeptPlayer {
    PlayerRow row;
    int seats = 0;
    std::set<Ending, std::greater<>> ended;
  };

  using BySerial = std::map<std::int64_t, const KeptSession*, std::greater<>>;

  BySerial unfinished() const {
    BySerial all;
    for (const auto& [kind, sessions] : by_kind_) {
      if (kind.status != Status::ended) all.insert(sessions.begin(), sessions.end());
    }
    return all;
  }

  void put(const PlayerRow& player) {
    PlayerRow& kept = players_[player.id].row;
    by_token_.erase(kept.token_hash);
    if (kept.registered) name_owners_.erase(kept.folded_name);
    unseated_guests_.erase({kept.seen, player.id});
    kept = player;
    by_token_.erase(kept.token_hash);
    by_token_.emplace(kept.token_hash, player.id);
    if (player.registered) name_owners_[player.folded_name] = player.id;
    note_if_unseated(player.id);
  }

  void put(const SessionRow& row) {
    KeptSession& session = sessions_[row.id];
    if (session.has_row()) by_kind_.at(Kind::of(session.row())).erase(row.serial);
    by_kind_[Kind::of(row)][row.serial] = &session;
    session.put(row, samples_[row.game]);
    last_serial_ = std::max(last_serial_, row.serial);
    if (row.status != Status::ended || session.ended != KeptSession::unended) return;
    session.ended = row.changed;
    with_history_.emplace(row.changed, row.id);
    for (const PlayerId player : session.players)
      players_.at(player).ended.emplace(row.changed, row.id);
  }

  void put(const SeatRow& seat) {
    KeptSession& session = sessions_[seat.session];
    if ((std::ranges::count(session.players, seat.player) != 0) != seat.vacated) return;
    KeptPlayer& player = players_[seat.player];
    if (seat.vacated) {
      std::erase(session.players, seat.player);
      --player.seats;
      player.ended.erase({session.ended, seat.session});
      return note_if_unseated(seat.player);
    }
    session.players.push_back(seat.player);
    ++player.seats;
    if (session.ended != KeptSession::unended) player.ended.emplace(session.ended, seat.session);
    unseated_guests_.erase({player.row.seen, seat.player});
  }

  void put(const KeyRow& row) {
    const Key key(row.key_hash, row.player);
    keys_by_age_.erase({std::exchange(keys_[key], row).at, key});
    keys_by_age_.emplace(row.at, key);
  }

  void write_privacy(const Batch& batch) {
    for (const auto& [player, hidden] : batch.hidden) privacy_[player].hidden = hidden;
    for (const auto& [pair, name] : batch.blocks) {
      auto& blocked = privacy_[pair.first].blocked;
      if ((blocked[pair.second] = name).empty()) blocked.erase(pair.second);
    }
  }

  void note_if_unseated(PlayerId id) {
    const KeptPlayer& player = players_.at(id);
    if (!player.row.registered && player.seats == 0) unseated_guests_.emplace(player.row.seen, id);
  }

  /// Returns how many seats and pages went with it.
  int drop_session(const std::string& id) {
    const KeptSession& session = sessions_.at(id);
    const auto size = static_cast<int>(session.players.size() + session.page_count());
    while (!session.players.empty()) put(SeatRow{session.players.back(), id, true});
    const SessionRow row = session.row();
    by_kind_.at(Kind::of(row)).erase(row.serial);
    sessions_.erase(id);
    return size;
  }

  std::unordered_map<PlayerId, KeptPlayer> players_;
  /// The keys point into `players_`.
  std::unordered_map<std::string_view, PlayerId> by_token_;
  std::unordered_map<std::string, PlayerId> name_owners_;
  std::unordered_map<PlayerId, Privacy> privacy_;
  /// By when they were last seen.
  std::set<std::pair<Time, PlayerId>> unseated_guests_;
  /// By game: how its first session began, which is much as the others do.
  std::map<std::string, std::string> samples_;
  std::unordered_map<std::string, KeptSession> sessions_;
  std::map<Kind, BySerial> by_kind_;
  std::set<Ending> with_history_;
  std::set<Ending> without_history_;
  std::int64_t last_serial_ = 0;
  std::map<Key, KeyRow> keys_;
  std::set<std::pair<Time, Key>> keys_by_age_;
  Assets assets_;
  Bans bans_;
  MemoryContests contests_;
  MemoryArenas arenas_;
};

}  // namespace

std::unique_ptr<Store> make_memory_store() { return std::make_unique<MemoryStore>(); }

}  // namespace gridhall
