#pragma once

#include <fmt/format.h>

#include <map>
#include <set>
#include <stdexcept>

#include "protocol/json/json.hpp"

namespace gridhall::simulation {

/// Ends a run with the promise that was broken.
template <typename... Details>
[[noreturn]] void broken(fmt::format_string<Details...> promise, Details&&... details) {
  throw std::logic_error(fmt::format(promise, std::forward<Details>(details)...));
}

template <typename... Details>
void insist(bool holds, fmt::format_string<Details...> promise, Details&&... details) {
  if (!holds) broken(promise, std::forward<Details>(details)...);
}

/// All that the server has told any client of one session.
struct Told {
  /// Whether it was the reply to a `create`, an `invite` or a `rematch`.
  bool created = false;
  /// Whether it reached an invitee, was accepted by one, and was declined or withdrawn.
  bool invited = false;
  bool accepted = false;
  bool turned_down = false;
  /// From `matched`.
  std::optional<bool> rated;
  /// By `seq`.
  std::map<std::int64_t, std::string> events;
  std::set<int> turns_prompted;
  /// The replies to accepted moves: in turns by turn, and on an open grid by monster.
  std::map<int, Json> moves;
  std::set<std::string> monsters_placed;
  /// Refused, while an earlier copy of the request may still have been on the bus.
  std::set<std::string> monsters_in_doubt;
};

struct ToldOfTournament {
  std::set<std::string> entrants;
  /// The `result` events.
  std::set<std::string> results;
  /// Those whom a director has asked to withdraw.
  std::set<std::string> sent_away;
  /// The messages of the log's entries, by number.
  std::map<int, std::string> acts;
};

/// What the clients know between them.
struct Ledger {
  const Told& told_of(const std::string& session) const {
    static const Told nothing;
    const auto found = sessions.find(session);
    return found == sessions.end() ? nothing : found->second;
  }

  std::map<std::string, Told> sessions;
  std::map<std::string, ToldOfTournament> tournaments;
  /// Then most of what they do is about tournaments.
  bool is_club_night = false;
  /// Of every line that they have read, in order.
  std::uint64_t digest = 0;
};

/// FNV-1a, which unlike `std::hash` is the same everywhere.
inline void add_to_digest(std::uint64_t& digest, std::string_view bytes) {
  for (const char byte : bytes)
    digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
}

}  // namespace gridhall::simulation
