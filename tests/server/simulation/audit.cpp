#include "tests/server/simulation/audit.hpp"

#include <algorithm>
#include <limits>

#include "tests/server/world/small_games.hpp"

namespace gridhall::simulation {
namespace {

void audit_moves(const std::string& session, const std::vector<Json>& events, const Told& told) {
  std::map<int, const Json*> by_turn;
  std::set<std::string> placed;
  for (const Json& event : events) {
    if (const auto turn = optional_at<int>(event, "turn")) {
      insist(by_turn.emplace(*turn, &event).second, "{} had turn {} twice", session, *turn);
    } else if (event.at("event") == "placed") {
      insist(placed.insert(text_at(event, "name")).second, "placed twice: {}", to_line(event));
    }
  }
  insist(placed == told.monsters_placed, "{} holds {} placings, but {} were acknowledged", session,
         placed.size(), told.monsters_placed.size());
  for (const auto& [turn, reply] : told.moves) {
    insist(by_turn.contains(turn), "turn {} of {} was acknowledged and lost", turn, session);
    const Json& event = *by_turn.at(turn);
    for (const auto& [name, value] : reply.items()) {
      insist(event.value(name, value) == value, "{} was stored as {}", to_line(reply),
             to_line(event));
    }
  }
}

}  // namespace

void audit_store(Store& store, const Ledger& ledger) {
  constexpr int all = std::numeric_limits<int>::max();
  const std::size_t stored =
      store.list({.before_serial = std::numeric_limits<std::int64_t>::max(), .limit = all}).size();
  insist(stored == ledger.size(), "{} sessions are stored, but {} were acknowledged", stored,
         ledger.size());

  for (const auto& [session, told] : ledger) {
    const std::vector<EventRow> rows = store.events(session, 0, all);
    std::vector<Json> events;
    for (const EventRow& row : rows) {
      events.push_back(Json::parse(row.line));
      insist(row.seq == std::ssize(events), "{} lacks event {}", session, events.size());
    }
    for (const auto& [seq, line] : told.events) {
      insist(seq <= std::ssize(rows) && rows[seq - 1].line == line, "sent but not stored: {}",
             line);
    }
    audit_moves(session, events, told);
  }
}

void audit_tiles(const Json& state) {
  if (state.at("game") != "scrabble") return;
  std::int64_t tiles = int_at(state, "bag");
  for (const Json& player : state.at("players")) tiles += int_at(player, "tiles");
  for (const Json& row : state.at("board")) {
    tiles += std::ranges::count_if(row.get<std::string>(), [](char tile) { return tile != '.'; });
  }
  insist(tiles == world::few_tiles, "{} tiles are in {}", tiles, to_line(state));
}

}  // namespace gridhall::simulation
