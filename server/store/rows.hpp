#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "server/store/arena_store.hpp"
#include "server/store/cluster_rows.hpp"
#include "server/store/rating_rows.hpp"

// What a store keeps. Only the core looks inside the JSON texts.
namespace gridhall {

struct PlayerRow {
  PlayerId id = 0;
  std::string name;
  /// The name in the form that is compared; unique among registered players.
  std::string folded_name;
  bool registered = false;
  std::string token_hash;
  Time seen;
  bool operator==(const PlayerRow&) const = default;
};

/// What a player has asked to be spared. It goes when the player does.
struct Privacy {
  bool hidden = false;
  /// With the name that each had then.
  std::map<PlayerId, std::string> blocked;
  bool operator==(const Privacy&) const = default;
};

/// The numbers are stored.
enum class Status { waiting = 0, playing = 1, ended = 2 };

struct SessionRow {
  std::string id;
  /// Rises with each new session.
  std::int64_t serial = 0;
  std::string game;
  Status status = Status::waiting;
  bool listed = true;
  Time changed;
  std::string asset;
  std::string record;
  /// For a store that dies with the process, it may be empty while the game is in memory.
  std::string game_head;
  /// When written, only the changed pages; an empty one is removed.
  std::map<std::int64_t, std::string> game_pages;
  /// When written, the events before this `seq` are dropped.
  std::int64_t keep_events_from = 0;

  /// When read in parts, where the next one starts.
  std::optional<std::int64_t> next_page;

  /// A copy with only the first `most` pages from number `from`.
  SessionRow part(std::int64_t from, int most) const {
    SessionRow copy;
    copy.take_all_but_pages(*this);
    copy.take_pages(game_pages, from, most);
    return copy;
  }

  void take_pages(const std::map<std::int64_t, std::string>& pages, std::int64_t from, int most) {
    auto page = pages.lower_bound(from);
    for (; page != pages.end() && most > 0; --most) game_pages.insert(game_pages.end(), *page++);
    next_page = page != pages.end() ? std::optional(page->first) : std::nullopt;
  }

  /// Becomes the newer row, but keeps the pages that it does not mention.
  void update(const SessionRow& newer) {
    for (const auto& [number, page] : newer.game_pages) game_pages[number] = page;
    take_all_but_pages(newer);
  }

 private:
  void take_all_but_pages(const SessionRow& other) {
    // Plain assignment would copy the pages. The binding fails to compile if it misses a field.
    const auto rest = [](auto& row) {
      auto& [id, serial, game, status, listed, changed, asset, record, head, pages, keep, next] =
          row;
      return std::tie(id, serial, game, status, listed, changed, asset, record, head, keep, next);
    };
    rest(*this) = rest(other);
  }
};

struct SeatRow {
  PlayerId player = 0;
  std::string session;
  /// Given up before the game began, so the session is no longer one of the player's.
  bool vacated = false;
};

struct EventRow {
  std::string session;
  std::int64_t seq = 0;
  /// As everyone may see it.
  std::string line;
  std::string secrets;
  /// On the first event of a move: its turn and, if a player sent it, what to answer to a retry.
  int turn = 0;
  std::string receipt;
  bool operator==(const EventRow&) const = default;
};

/// The result of a request that carried a `key`.
struct KeyRow {
  std::string key_hash;
  PlayerId player = 0;
  Time at;
  /// Encrypted under the key itself, since a result may hold a token.
  std::string sealed;
  bool operator==(const KeyRow&) const = default;
};

struct TournamentRow {
  std::string id;
  /// From the same run as sessions' serials.
  std::int64_t serial = 0;
  Status status = Status::waiting;
  Time changed;
  std::string record;
  /// By number. When written, only the changed ones.
  std::map<std::int64_t, std::string> fixtures;
  /// New entries of its log, by number. They are read apart, in pages.
  std::map<std::int64_t, std::string> acts;
};

/// Why, by who is banned: `player:ID` or `address:ADDRESS`.
using Bans = std::map<std::string, std::string>;

/// Changes that are stored all together or not at all. A store that outlives the process needs the
/// row of each session that has an event.
struct Batch {
  std::vector<PlayerRow> players;
  std::vector<SessionRow> sessions;
  std::vector<SeatRow> seats;
  std::vector<EventRow> events;
  std::vector<KeyRow> keys;
  std::vector<ResultRow> results;
  std::vector<TournamentRow> tournaments;
  ArenaChanges arenas;
  /// An empty text lifts the ban.
  Bans bans;
  /// These two are about players who are stored by then.
  std::map<PlayerId, bool> hidden;
  /// The blocked player's name, by who blocks whom. An empty one lifts the block.
  std::map<std::pair<PlayerId, PlayerId>, std::string> blocks;
  /// Folded names whose ratings and rated games go, after `results` are counted.
  std::vector<std::string> unrated;
  ClusterChanges cluster;
  /// Commit even with nothing to store, to learn that the store is there and to keep the lease.
  bool heartbeat = false;

  bool empty() const { return !heartbeat && changes_nothing(); }
  bool changes_nothing() const {
    return players.empty() && sessions.empty() && seats.empty() && events.empty() && keys.empty() &&
           results.empty() && tournaments.empty() && arenas.empty() && bans.empty() &&
           hidden.empty() && blocks.empty() && unrated.empty() && cluster.empty();
  }
};

}  // namespace gridhall
