#include "protocol/text/tournament_text.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/text/contest_text.hpp"
#include "protocol/text/text_form.hpp"

namespace gridhall {
namespace {

std::string summary_text(const Json& summary) {
  std::string status = summary.value("reason", text_at(summary, "status"));
  if (status == "playing") status = fmt::format("round {}", int_at(summary, "round"));
  if (status == "round 0") status = "drawn";
  if (summary.value("paused", false)) status += ", paused";
  return fmt::format("{}  {}: {} {}, {} entered, {}\n", text_at(summary, "tournament"),
                     text_at(summary, "name"), text_at(summary, "game"), text_at(summary, "format"),
                     int_at(summary, "entrants"), status);
}

std::string awaiting_text(const Json& message, int round) {
  if (message.at("awaiting") == "finish")
    return "Every game has a result. It waits for a director's finish.\n";
  return fmt::format("Round {0} waits for a director's start. To see it: pairings round={0}\n",
                     round);
}

std::string match_text(const Json& match) {
  std::vector<std::string> sides;
  const Json& names = match.at("names");
  for (std::size_t side = 0; side < names.size(); ++side) {
    sides.push_back(fmt::format("({}) {}", match.at("seeds").at(side).get<int>(),
                                names.at(side).get<std::string>()));
    if (names.size() > 1)
      sides.back() += fmt::format(" {:g}", match.at("points").at(side).get<double>());
  }
  std::string outcome = names.size() == 1 ? " has a bye" : "";
  if (const auto winner = optional_at<std::size_t>(match, "winner"); winner && names.size() > 1)
    outcome = fmt::format(": {} wins", names.at(*winner).get<std::string>());
  return fmt::format("Round {}  {}{}\n", int_at(match, "round"), fmt::join(sides, ", "), outcome);
}

/// What goes below the table.
std::string progress_text(const Json& view) {
  std::string text;
  for (const Json& match : view.value("bracket", Json::array())) text += match_text(match);
  for (const auto& [field, label] :
       {std::pair{"directors", "Also directing"}, {"applicants", "Asking for a place"}}) {
    const auto names = view.value(field, std::vector<std::string>());
    if (!names.empty()) text += fmt::format("{}: {}\n", label, fmt::join(names, ", "));
  }
  return view.contains("awaiting") ? text + awaiting_text(view, view.value("next_round", 0)) : text;
}

std::string standings_text(const Json& view) {
  int width = 12;
  for (const Json& line : view.at("standings"))
    width = std::max(width, display_width(text_at(line, "name")));
  std::string text = summary_text(view) +
                     fmt::format("     {}  points  spread  won-drawn-lost\n", padded("", width));
  for (const Json& line : view.at("standings")) {
    std::string notes;
    for (const char* count : {"byes", "forfeits"}) {
      if (line.at(count) != 0) notes += fmt::format("  {}: {}", count, int_at(line, count));
    }
    notes += line.at("withdrawn") == true  ? "  withdrawn"
             : line.value("online", true)  ? ""
             : line.value("absent", false) ? "  absent"
                                           : "  not connected";
    text += fmt::format("{:>4} {} {:>7g} {:>+7.0f}  {}{}\n", int_at(line, "rank"),
                        padded(text_at(line, "name"), width), number_at(line, "points"),
                        number_at(line, "spread"), tally_text(line), notes);
  }
  return text + progress_text(view);
}

std::string pairing_text(const Json& pairing) {
  auto sides = pairing.at("names").get<std::vector<std::string>>();
  for (std::size_t seat = 0; pairing.contains("scores") && seat < sides.size(); ++seat) {
    sides[seat] += fmt::format(" {}{}", pairing.at("scores").at(seat).get<int>(),
                               pairing.at("forfeited").at(seat) == true ? " (forfeit)" : "");
  }
  std::string notes = sides.size() == 1 ? " has a bye" : "";
  if (const double worth = pairing.value("worth", 1.0); worth != 1 && !pairing.contains("match"))
    notes += fmt::format(" worth {:g}", worth);
  if (pairing.value("status", "") == "paused") notes += "  (paused)";
  if (pairing.contains("entered")) notes += "  (entered by a director)";
  // What a director can call it.
  std::string label = pairing.value("session", "");
  if (sides.size() > 1 && pairing.contains("number")) {
    const std::string game = fmt::format("game {}", int_at(pairing, "number"));
    if (label.empty()) {
      label = game;
    } else if (!pairing.contains("scores")) {
      notes = fmt::format("  ({}){}", game, notes);
    }
  }
  return fmt::format("Round {}  {:<6}  {}{}\n", int_at(pairing, "round"), label,
                     fmt::join(sides, ", "), notes);
}

std::string lines_text(const Json& items, std::string (*line_text)(const Json&)) {
  std::string text;
  for (const Json& item : items) text += line_text(item);
  return text.empty() ? "None yet.\n" : text;
}

std::string act_text(const Json& act) {
  return fmt::format("{:>4}  {}\n", int_at(act, "number"), text_at(act, "message"));
}

}  // namespace

std::optional<std::string> tournament_reply_text(std::string_view command, const Json& reply) {
  if (command == "organise") {
    const auto code = optional_at<std::string>(reply, "code");
    return fmt::format(
        "{}Entrants type: enter {}{}\nAdd built-in bots with enter bot=NAME, then type start.\n",
        token_text(reply), text_at(reply, "tournament"), code ? " " + *code : "");
  }
  if (command == "enter" && reply.contains("applied"))
    return token_text(reply) +
           "You have asked for a place. Your games come once a director admits you.\n";
  if (command == "enter") {
    return fmt::format("{}{} is in tournament {}.\n", token_text(reply), text_at(reply, "name"),
                       text_at(reply, "tournament"));
  }
  if (command == "standings") return standings_text(reply);
  if (command == "pairings")
    return lines_text(reply.at("pairings"), pairing_text) + more_text(reply, "offset");
  if (command == "tournaments")
    return lines_text(reply.at("tournaments"), summary_text) + more_text(reply, "after");
  if (command == "log") return lines_text(reply.at("log"), act_text) + more_text(reply, "after");
  return std::nullopt;
}

std::optional<std::string> tournament_event_text(const Json& event) {
  const std::string& name = text_at(event, "event");
  if (name == "entered") return text_at(event, "name") + " enters the tournament.\n";
  if (name == "withdrew" && event.contains("by")) {
    return fmt::format("{} withdraws {} from the tournament.\n", text_at(event, "by"),
                       text_at(event, "name"));
  }
  if (name == "withdrew") return text_at(event, "name") + " withdraws from the tournament.\n";
  if (name == "round")
    return fmt::format("Round {} of {} begins.\n", int_at(event, "round"), int_at(event, "rounds"));
  if (name == "result") return pairing_text(event);
  if (name == "tournament_ended") return "\n" + standings_text(event);
  if (name == "applied")
    return text_at(event, "name") +
           " asks for a late place, which a director can give with admit.\n";
  if (name == "held") return awaiting_text(event, int_at(event, "round"));
  return std::nullopt;
}

}  // namespace gridhall
