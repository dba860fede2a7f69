#include <algorithm>
#include <limits>

#include "tests/server/simulation/audit.hpp"
#include "tests/server/simulation/directing.hpp"

namespace gridhall::simulation {
namespace {

/// `games` are the sessions that the player's rating should be made of.
void audit_rating(ContestStore& store, const std::string& name,
                  const std::multiset<std::string>& games) {
  std::multiset<std::string> counted;
  std::map<std::string, double> by_pool;
  std::int64_t tallied = 0;
  for (const RatingRow& row : store.ratings_of(name)) {
    by_pool[row.pool] = row.rating.value;
    tallied += row.tally.games();
  }
  for (const RatedGameRow& game : store.rated_games(name, std::numeric_limits<std::int64_t>::max(),
                                                    std::numeric_limits<int>::max())) {
    counted.insert(game.session);
    double& rating = by_pool[game.pool];
    insist(game.rating_after == rating, "{}'s rating does not follow from {}", name, game.session);
    rating = game.rating_before;
  }
  insist(counted == games, "{} played {} rated games, and is rated for {}", name, games.size(),
         counted.size());
  insist(tallied == std::ssize(games), "{}'s tally is not of {} games", name, games.size());
}

/// Those who forfeited without ever having come to the game.
std::set<std::string> excused_in(const StoredSessions::mapped_type& session) {
  std::set<std::string> excused;
  std::set<std::string> moved;
  for (const Json& event : session.events) {
    // Or since a director chose when the game went on.
    if (event.at("event") == "resumed") moved.clear();
    if (!event.contains("seat")) continue;
    const std::string& name = text_at(event, "player");
    if (text_at(event, "event") == "resigned") {
      const bool is_marked = session.record.at("seats").at(int_at(event, "seat")).size() > 6;
      if (is_marked || name.starts_with("bot:")) excused.insert(name);
      const bool may_be_sent_away =
          session.record.contains("tournament") && event.at("reason") == "resigned";
      insist(!is_marked || may_be_sent_away || !moved.contains(name) || name.starts_with("bot:"),
             "{} moved, and was then let off: {}", name, to_line(session.events));
    } else if (event.contains("turn")) {
      moved.insert(name);
    }
  }
  return excused;
}

/// Less the number, which a result that was entered early may have changed.
std::string gist_of(Json pairing) {
  for (const char* field : {"event", "tournament", "number"}) pairing.erase(field);
  return to_line(pairing);
}

}  // namespace

void audit_ratings(ContestStore& store, const StoredSessions& sessions, const Ledger& ledger,
                   Totals& totals) {
  std::map<std::string, std::multiset<std::string>> games_by_name;
  for (const auto& [id, session] : sessions) {
    const bool rated = session.record.contains("pool");
    const std::set<std::string> excused = excused_in(session);
    const bool is_let_off = !excused.empty() || session.events.back().contains("called_off");
    if (const std::optional<bool> promised = ledger.told_of(id).rated)
      insist(*promised == rated || (*promised && is_let_off), "{} is not rated as promised", id);
    const auto adds_time = [](const Json& event) { return event.at("event") == "time_added"; };
    insist(!rated || std::ranges::none_of(session.events, adds_time), "{} is rated with added time",
           id);
    totals.rated_games += rated ? 1 : 0;
    for (const Json& name : session.events.back().at("names")) {
      std::multiset<std::string>& games = games_by_name[name];
      if (rated && !excused.contains(name)) games.insert(id);
    }
  }
  for (const auto& [name, games] : games_by_name) audit_rating(store, name, games);
}

void audit_tournament(const Json& standings, const Json& pairings, const Json& log,
                      const StoredSessions& sessions, const ToldOfTournament& told) {
  const std::string& id = text_at(standings, "tournament");
  audit_standings(standings, pairings, log,
                  [&](const std::string& session) { return sessions.at(session).events.back(); });
  for (const auto& [number, message] : told.acts) {
    insist(number <= std::ssize(log) && log.at(number - 1).at("message") == message,
           "told but not in the log: {}", message);
  }

  // With those that an act has overruled.
  Json versions = pairings;
  for (const Json& entry : log) {
    if (entry.contains("before")) versions.push_back(entry.at("before"));
  }
  std::set<std::string> paired;
  std::set<std::string> results;
  for (const Json& pairing : versions) {
    results.insert(gist_of(pairing));
    if (pairing.contains("session")) paired.insert(text_at(pairing, "session"));
  }
  std::set<std::string> played;
  for (const auto& [session, stored] : sessions) {
    if (stored.record.value("tournament", "") == id) played.insert(session);
  }
  insist(played == paired, "{} had {} games for {} pairings", id, played.size(), paired.size());
  for (const std::string& result : told.results)
    insist(results.contains(gist_of(Json::parse(result))), "announced but not counted: {}", result);

  std::set<std::string> missing = told.entrants;
  for (const Json& line : standings.at("standings")) missing.erase(text_at(line, "name"));
  insist(std::ranges::includes(told.sent_away, missing), "{} lost an entrant", id);
}

}  // namespace gridhall::simulation
