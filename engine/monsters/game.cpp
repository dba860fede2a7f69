#include "engine/monsters/game.hpp"

#include <fmt/core.h>

#include "engine/names.hpp"
#include "engine/text.hpp"

namespace gridhall::monsters {
namespace {

// One for each initial, since a drawn grid shows only that.
constexpr std::array<std::string_view, 26> stock_names{
    "Asp",    "Basilisk", "Chimera", "Dragon", "Ettin", "Fury",   "Goblin", "Hydra", "Imp",
    "Jinn",   "Kraken",   "Lamia",   "Mummy",  "Naga",  "Ogre",   "Pooka",  "Qilin", "Roc",
    "Sphinx", "Troll",    "Undine",  "Viper",  "Wyrm",  "Xiezhi", "Yeti",   "Zombie"};

void check_line_up(const Rules& rules, int seats) {
  if (seats < Rules::fewest_seats || seats > Rules::most_seats) {
    throw Refusal(error::bad_request, fmt::format("monsters in turns takes {} to {} seats, not {}",
                                                  Rules::fewest_seats, Rules::most_seats, seats));
  }
  if (std::int64_t{seats} * rules.deployed > rules.shape.spots()) {
    throw Refusal(error::bad_request,
                  fmt::format("{} seats with {} deployed monsters each do not fit on {} spots",
                              seats, rules.deployed, rules.shape.spots()));
  }
  if (seats * (std::int64_t{rules.deployed} + rules.reserve) > Rules::most_monsters) {
    throw Refusal(error::limit_reached,
                  fmt::format("a game in turns may have at most {} monsters, deployed and in "
                              "reserve, over all its seats",
                              Rules::most_monsters));
  }
}

}  // namespace

const Monster* View::at(Spot spot) const {
  const auto found = std::ranges::lower_bound(monsters, spot, {}, &Monster::spot);
  return found != monsters.end() && found->spot == spot ? &*found : nullptr;
}

Game::Game(const Rules& rules, int seats, const Seed& seed)
    : rules_(rules), grid_(rules.shape), random_(seed) {
  if (rules.turns) check_line_up(rules, seats);
  progress_.players.assign(seats, {.reserve = rules.reserve});
  for (int count = 0; count < rules.deployed * seats; ++count) {
    grid_.add({made_up_name(), count % seats, random_spot()});
  }
}

Game::Game(const Rules& rules, Progress progress, Grid grid, const Random& random)
    : rules_(rules), progress_(std::move(progress)), grid_(std::move(grid)), random_(random) {}

bool Game::ended() const {
  return rules_.turns && (seats_still_in() == 1 || progress_.passes_in_a_row >= seats_still_in());
}

std::optional<Seat> Game::to_move() const {
  if (!rules_.turns || ended()) return std::nullopt;
  return progress_.to_move;
}

int Game::seats_still_in() const {
  return static_cast<int>(std::ranges::count_if(
      progress_.players, [](const Player& player) { return !player.standing.withdrawn; }));
}

std::vector<Standing> Game::standings() const {
  std::vector<Standing> standings(progress_.players.size());
  std::ranges::transform(progress_.players, standings.begin(), &Player::standing);
  return standings;
}

View Game::view() const {
  return {rules_,      progress_.to_move, progress_.players[progress_.to_move].reserve,
          grid_.all(), progress_.players, progress_.passes_in_a_row};
}

Placed Game::place(Seat seat, const Place& place) {
  check_may_move(seat);
  if (place.name) check_name(*place.name);
  Player& player = progress_.players[seat];
  if (rules_.turns && player.reserve == 0) {
    throw Refusal(error::illegal_move, "you have no monsters left to place; attack or pass");
  }
  if (grid_.free().size() == 0) {
    throw Refusal(error::grid_full, "every spot is taken; an attack frees some");
  }
  if (place.name && grid_.named(*place.name) != nullptr) {
    throw Refusal(error::name_taken,
                  fmt::format("a living monster is already called {}", *place.name));
  }
  const Spot spot = place.point ? chosen_spot(*place.point) : random_spot();
  Placed placed{{place.name ? *place.name : made_up_name(), seat, spot},
                grid_.free().index_of(spot)};
  grid_.add(placed.monster);
  if (rules_.turns) --player.reserve;
  progress_.passes_in_a_row = 0;
  next_turn();
  return placed;
}

Attacked Game::attack(Seat seat, const Attack& attack) {
  check_may_move(seat);
  const Monster* attacker = grid_.named(attack.name);
  if (attacker == nullptr) {
    throw Refusal(error::no_such_monster,
                  fmt::format("no living monster is called {}", excerpt(attack.name)));
  }
  if (attacker->seat != seat) {
    throw Refusal(error::forbidden, fmt::format("{} is another player's monster", attack.name));
  }
  Attacked attacked{*attacker, {}};
  for (const std::optional<Spot> spot : rules_.shape.neighbours(attacked.attacker.spot)) {
    if (spot && grid_.at(*spot) != nullptr) attacked.killed.push_back(grid_.remove(*spot));
  }
  if (rules_.turns && attacked.killed.empty()) {
    throw Refusal(error::illegal_move,
                  fmt::format("no monster is beside {}, and in turns an attack must remove one",
                              attack.name));
  }
  attacked.attacker.score =
      grid_.reward(attacked.attacker.spot, static_cast<int>(attacked.killed.size()));
  for (const Monster& victim : attacked.killed) {
    if (victim.seat != seat) ++progress_.players[seat].standing.score;
  }
  progress_.passes_in_a_row = 0;
  next_turn();
  return attacked;
}

void Game::pass(Seat seat) {
  check_may_move(seat);
  if (!rules_.turns) throw Refusal(error::illegal_move, "an open grid has no turns to pass");
  if (progress_.players[seat].reserve > 0 && grid_.free().size() > 0) {
    throw Refusal(error::illegal_move, "you may not pass while you can place a monster");
  }
  ++progress_.passes_in_a_row;
  next_turn();
}

void Game::apply(Seat seat, const Action& action) {
  if (const auto* placing = std::get_if<Place>(&action)) {
    place(seat, *placing);
  } else if (const auto* attacking = std::get_if<Attack>(&action)) {
    attack(seat, *attacking);
  } else {
    pass(seat);
  }
}

void Game::withdraw(Seat seat) {
  progress_.players[seat].standing.withdrawn = true;
  // The round so far may include this seat's pass, which must not count for the others.
  progress_.passes_in_a_row = 0;
  if (seat == progress_.to_move) next_turn();
}

void Game::check_may_move(Seat seat) const {
  if (ended()) throw Refusal(error::game_over, "the game has ended");
  if (rules_.turns && seat != progress_.to_move) {
    throw Refusal(error::not_your_turn, fmt::format("seat {} is to move", progress_.to_move));
  }
}

Spot Game::chosen_spot(Point point) const {
  if (rules_.random_placement) {
    throw Refusal(error::illegal_move, "placement is random in this game; leave out y and x");
  }
  const std::optional<Spot> spot = rules_.shape.spot(point);
  if (!spot) {
    throw Refusal(error::bad_request,
                  fmt::format("y {}, x {} is not inside the hedge; y runs from 1 to {} and x from "
                              "1 to {}",
                              point.y, point.x, rules_.shape.height - 2, rules_.shape.width - 2));
  }
  if (const Monster* standing = grid_.at(*spot)) {
    throw Refusal(error::spot_taken,
                  fmt::format("{} stands at y {}, x {}", standing->name, point.y, point.x));
  }
  return *spot;
}

Spot Game::random_spot() { return grid_.free()[random_.below(grid_.free().size())]; }

std::string Game::made_up_name() {
  while (true) {
    const std::uint64_t round = progress_.names_made / stock_names.size();
    std::string name(stock_names[progress_.names_made++ % stock_names.size()]);
    if (round > 0) name += std::to_string(round + 1);
    if (grid_.named(name) == nullptr) return name;
  }
}

void Game::next_turn() {
  if (!rules_.turns) return;
  do {
    progress_.to_move = (progress_.to_move + 1) % static_cast<Seat>(progress_.players.size());
  } while (progress_.players[progress_.to_move].standing.withdrawn);
}

}  // namespace gridhall::monsters
