#include "tests/server/simulation/directing.hpp"

#include <array>
#include <cmath>

namespace gridhall::simulation {
namespace {

/// The latest entry that gave this pairing its result, or null.
const Json* ruling_on(const Json& pairing, const Json& log) {
  const Json* latest = nullptr;
  for (const Json& entry : log) {
    // A game that had not begun may have got another number since.
    if (entry.at("act") == "score" && entry.at("pairing").at("round") == pairing.at("round") &&
        entry.at("pairing").at("entrants") == pairing.at("entrants") &&
        entry.at("pairing").at("scores") == pairing.at("scores"))
      latest = &entry;
  }
  return latest;
}

void audit_result(const Json& pairing, const Json& log,
                  const std::function<Json(const std::string&)>& ending_of) {
  if (pairing.contains("entered"))
    return insist(ruling_on(pairing, log) != nullptr, "no act gave {}", to_line(pairing));
  const Json& scores = pairing.at("scores");
  if (!pairing.contains("session")) {
    return insist(std::count(scores.begin(), scores.end(), 0) == std::ssize(scores),
                  "no game gave {}", to_line(pairing));
  }
  const Json ending = ending_of(text_at(pairing, "session"));
  if (ending.at("reason") == "cancelled") return;
  const Json& names = pairing.at("names");
  for (std::size_t seat = 0; seat < ending.at("names").size(); ++seat) {
    const auto place = std::find(names.begin(), names.end(), ending.at("names").at(seat));
    if (place == names.end() || scores.at(place - names.begin()) != ending.at("scores").at(seat))
      broken("{} was counted as {}", to_line(ending), to_line(pairing));
  }
}

/// No result that was entered is lost, unless a later act says so.
void audit_log(const Json& log, const Json& pairings) {
  std::int64_t entered = 0;
  for (int number = 0; const Json& entry : log) {
    insist(entry.at("number") == ++number, "the log lacks entry {}", number);
    if (entry.at("act") == "score") ++entered;
    if (entry.contains("before") && entry.at("before").contains("entered")) --entered;
  }
  const auto is_entered = [](const Json& pairing) { return pairing.contains("entered"); };
  insist(entered == std::count_if(pairings.begin(), pairings.end(), is_entered),
         "the log enters {} results, which the pairings do not have", entered);
}

/// Each round after the first is of the winners of the one before.
void audit_bracket(const Json& standings, bool is_whole) {
  std::map<std::pair<int, int>, Json> winners;
  const Json& bracket = standings.at("bracket");
  for (const Json& match : bracket) {
    const int round = match.at("round");
    const int number = match.at("match");
    if (match.contains("winner"))
      winners[{round, number}] = match.at("entrants").at(int_at(match, "winner"));
    if (round > 1 && std::ranges::count_if(winners, [&](const auto& won) {
                       const Json& both = match.at("entrants");
                       return won.first.first == round - 1 &&
                              std::count(both.begin(), both.end(), won.second) == 1;
                     }) != 2)
      broken("{} is not between two winners", to_line(match));
  }
  if (!is_whole || bracket.empty()) return;
  const Json& table = standings.at("standings");
  insist(table.at(0).at("entrant") == winners[{int_at(standings, "rounds"), 0}] &&
             table.at(1).at("rank") == 2,
         "the final's winner is not alone in first place");
}

}  // namespace

Json any_act(const std::string& tournament, const std::vector<std::string>& names, Dice& dice) {
  constexpr std::array commands{
      "start", "start", "start", "start",  "admit",  "admit",    "hold",   "swap",    "swap",
      "bye",   "bye",   "plan",  "pause",  "pause",  "resume",   "resume", "resume",  "add_time",
      "score", "score", "score", "replay", "replay", "announce", "share",  "withdraw"};
  const std::string command = dice.any_of(commands);
  Json act{{"cmd", command}, {"tournament", tournament}};
  const auto someone = [&] { return dice.any_of(names); };
  if (command == "admit" || command == "swap" || command == "bye") act["entrant"] = someone();
  if (command == "swap" || command == "share") act["with"] = someone();
  if (command == "withdraw") act["name"] = someone();
  if ((command == "hold" || command == "bye" || command == "share") && dice.one_in(3))
    act["off"] = true;
  if (command == "bye" && dice.one_in(2)) act["points"] = 0.5;
  if (command == "plan") act["rounds"] = 1 + dice.below(5);
  if (command == "plan") act["king_of_the_hill"] = dice.below(2);
  if (command == "announce") act["text"] = "Tea";
  if (command == "add_time") act["seconds"] = 1;
  if (command == "score") {
    for (int seat = dice.one_in(4) ? 3 : 2; seat > 0; --seat)
      act["scores"].push_back(dice.below(3));
  }
  const bool may_name_game = command == "pause" || command == "resume";
  if (command == "add_time" || command == "score" || command == "replay" ||
      (may_name_game && dice.one_in(2)))
    act["pairing"] = dice.one_in(2) ? Json(someone()) : Json(1 + dice.below(6));
  return act;
}

void audit_standings(const Json& standings, const Json& pairings, const Json& log,
                     const std::function<Json(const std::string&)>& ending_of) {
  const std::string& id = text_at(standings, "tournament");
  const bool is_whole =
      standings.at("reason") == "finished" && (log.empty() || log.back().at("act") != "finish");
  std::map<int, double> points;
  std::map<int, int> games;
  for (const Json& pairing : pairings) {
    const bool has_ended = pairing.at("status") == "ended";
    insist(has_ended || !is_whole, "{} finished without {}", id, to_line(pairing));
    if (!has_ended) continue;
    if (pairing.contains("scores")) audit_result(pairing, log, ending_of);
    for (std::size_t seat = 0; const Json& entrant : pairing.at("entrants")) {
      ++games[entrant];
      points[entrant] += pairing.contains("worth") ? number_at(pairing, "worth")
                                                   : pairing.at("points").at(seat++).get<double>();
    }
  }
  for (const Json& line : standings.at("standings")) {
    const int played = int_at(line, "wins") + int_at(line, "draws") + int_at(line, "losses");
    if (std::abs(number_at(line, "points") - points[line.at("entrant")]) > 0.001 ||
        played + int_at(line, "byes") != games[line.at("entrant")])
      broken("the pairings of {} do not add up to {}", id, to_line(line));
  }
  insist(standings.at("acts") == log.size(), "the log of {} is not whole", id);
  audit_log(log, pairings);
  if (standings.contains("bracket")) audit_bracket(standings, is_whole);
}

}  // namespace gridhall::simulation
