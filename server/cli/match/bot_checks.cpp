#include "server/cli/match/bot_checks.hpp"

namespace gridhall::cli {
namespace {

using Kind = BotCheck::Kind;

Json opening_with(const std::string& rack) {
  return {{"position", "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 " + rack + "/ 0/0 0"}};
}

std::vector<BotCheck> scrabble_checks() {
  const auto bag_is_empty = [](const Json& state) { return state.at("bag") == 0; };
  const auto blank_on_board = [](const Json& state) {
    return to_line(state.at("board")).find_first_of("abcdefghijklmnopqrstuvwxyz") !=
           std::string::npos;
  };
  return {
      {"the opening move"},
      {"two blanks on the rack", opening_with("??AEINT")},
      {.name = "a blank on the board", .from = blank_on_board},
      {"no legal play", opening_with("CCJQVVX")},
      {.name = "an empty bag", .from = bag_is_empty},
      {.name = "one tile left",
       .from = [](const Json& state) { return text_at(state, "rack").size() == 1; }},
      {.name = "no legal play, and too few tiles to exchange", .from = bag_is_empty, .stuck = true},
      {.name = "four players", .seats = 4},
      {"a whole game", Json::object(), Kind::whole_game},
      {"a whole game with challenges, where a last play needs an answer",
       {{"challenge", "double"}},
       Kind::whole_game},
      {.name = "no hints, as in tournaments and rated games",
       .options = {{"hints", false}},
       .optional = true},
  };
}

std::vector<BotCheck> monsters_checks() {
  return {
      {"the opening move"},
      {"an empty grid", {{"deployed", 0}}},
      {"nothing to place or attack", {{"deployed", 0}, {"reserve", 0}}},
      {"a full grid", {{"height", 3}, {"width", 4}, {"deployed", 1}}},
      {"random placement", {{"placement", "random"}, {"deployed", 0}}},
      {"a grid that is not square", {{"height", 3}, {"width", 30}}, Kind::whole_game},
      {.name = "eight players", .kind = Kind::whole_game, .seats = 8},
      {"a whole game", Json::object(), Kind::whole_game},
  };
}

}  // namespace

std::vector<BotCheck> bot_checks(const GameType& type) {
  std::vector<BotCheck> checks = type.name() == "scrabble" ? scrabble_checks() : monsters_checks();
  checks.push_back({.name = "a short clock: a tenth of the usual time", .share_of_time = 0.1});
  // Last, since a program that both resends its move and answers the prompt is left out of step.
  checks.push_back({"a repeated prompt", Json::object(), Kind::repeated_prompt});
  return checks;
}

}  // namespace gridhall::cli
