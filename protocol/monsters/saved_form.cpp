#include "protocol/monsters/saved_form.hpp"

namespace gridhall::monsters {

Json options_of(const Rules& rules) {
  Json options{{"mode", rules.turns ? "turns" : "open"},
               {"height", rules.shape.height},
               {"width", rules.shape.width},
               {"placement", rules.random_placement ? "random" : "chosen"}};
  if (rules.turns) options.update({{"deployed", rules.deployed}, {"reserve", rules.reserve}});
  return options;
}

Rules rules_of(const Json& options, int seats) {
  Rules rules = options.value("mode", "") == "turns" ? Rules::in_turns(seats) : Rules{};
  if (!rules.turns && (options.contains("deployed") || options.contains("reserve"))) {
    throw Refusal(error::bad_request,
                  R"(the options "deployed" and "reserve" need the option "mode" to be "turns")");
  }
  rules.shape = {options.value("height", rules.shape.height),
                 options.value("width", rules.shape.width)};
  rules.random_placement = options.value("placement", "") == "random";
  rules.deployed = options.value("deployed", rules.deployed);
  rules.reserve = options.value("reserve", rules.reserve);
  return rules;
}

Json save_head(const Game& game) {
  const Progress& progress = game.progress();
  Json players = Json::array();
  for (const Player& player : progress.players) {
    players.push_back({player.standing.score, player.standing.withdrawn, player.reserve});
  }
  return {{"options", options_of(game.rules())}, {"players", std::move(players)},
          {"to_move", progress.to_move},         {"passes", progress.passes_in_a_row},
          {"names_made", progress.names_made},   {"random", game.random().position()}};
}

std::string save_page(const Game& game, Spot page) {
  const Spot first = page * spots_in_a_page;
  const Spot last = first + spots_in_a_page;
  Json monsters = Json::array();
  for (const Monster& monster : game.grid().between(first, last, spots_in_a_page)) {
    monsters.push_back({monster.spot, monster.name, monster.seat, monster.score});
  }
  Json moved = Json::array();
  const FreeSpots& free = game.grid().free();
  for (Spot index = first; index < std::min(last, free.size()); ++index) {
    if (free[index] != index) moved.push_back({index, free[index]});
  }
  if (monsters.empty() && moved.empty()) return {};
  return to_line({{"monsters", std::move(monsters)}, {"free", std::move(moved)}});
}

Game restore_game(const SavedGame& saved, const Seed& seed) {
  Progress progress{.to_move = int_at(saved.head, "to_move"),
                    .passes_in_a_row = int_at(saved.head, "passes"),
                    .names_made = saved.head.at("names_made")};
  for (const Json& player : saved.head.at("players")) {
    progress.players.push_back({{player.at(0), player.at(1)}, player.at(2)});
  }
  const Rules rules = rules_of(saved.head.at("options"), static_cast<int>(progress.players.size()));

  std::vector<Monster> monsters;
  std::vector<FreeSpots::Entry> moved;
  for (const auto& [number, text] : saved.pages) {
    const Json page = Json::parse(text);
    for (const Json& monster : page.at("monsters")) {
      monsters.push_back({monster.at(1), monster.at(2), monster.at(0), monster.at(3)});
    }
    for (const Json& entry : page.at("free")) moved.push_back({entry.at(0), entry.at(1)});
  }
  // A page is not saved again just because the list got shorter.
  const std::size_t free = rules.shape.spots() - monsters.size();
  std::erase_if(moved, [&](FreeSpots::Entry entry) { return entry.index >= free; });
  return {rules, std::move(progress), Grid(rules.shape, std::move(monsters), moved),
          Random(seed, saved.head.at("random"))};
}

}  // namespace gridhall::monsters
