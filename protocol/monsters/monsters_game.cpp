#include "protocol/monsters/monsters_game.hpp"

#include "engine/monsters/bots.hpp"
#include "protocol/monsters/legal_moves.hpp"
#include "protocol/monsters/saved_form.hpp"

namespace gridhall::monsters {
namespace {

/// Enough to fill a drawn window, wherever in it the point is.
constexpr int near_reach = 16;

std::optional<Point> point_in(const Json& fields) {
  const auto y = optional_at<int>(fields, "y");
  const auto x = optional_at<int>(fields, "x");
  if (y.has_value() != x.has_value()) {
    throw Refusal(error::bad_request,
                  R"(the fields "y" and "x" go together: give both or neither)");
  }
  if (!y) return std::nullopt;
  return Point{*y, *x};
}

Place placing_in(const Json& fields) {
  return {optional_at<std::string>(fields, "name"), point_in(fields)};
}

std::vector<Monster> monsters_near(const Grid& grid, Point centre) {
  centre = {std::min(centre.y, grid.shape().height), std::min(centre.x, grid.shape().width)};
  std::vector<Monster> found;
  for (int y = centre.y - near_reach; y <= centre.y + near_reach; ++y) {
    for (int x = centre.x - near_reach; x <= centre.x + near_reach; ++x) {
      const std::optional<Spot> spot = grid.shape().spot({y, x});
      if (const Monster* monster = spot ? grid.at(*spot) : nullptr) found.push_back(*monster);
    }
  }
  return found;
}

}  // namespace

HostedGame::HostedGame(monsters::Game game, Origin origin, int page_size)
    : game_(std::move(game)), page_size_(page_size) {
  if (origin == Origin::restored) return;
  // Until a spot is released, the free list differs from its start only at taken spots' indices.
  for (const Monster& monster : game_.grid().all()) touch(monster.spot);
}

Members HostedGame::options() const { return options_of(game_.rules()); }

Opening HostedGame::opening() const {
  Opening started;
  started.fields.add("monsters", listed(game_.grid().all()));
  // With nothing drawn to deploy them, the monsters may be a fork's or a position's, which a
  // replay must be given.
  if (game_.random().position() == 0 && has_turns()) {
    started.secrets.add("position", Json::parse(save_head(game_)));
  }
  return started;
}

std::optional<Json> HostedGame::ending() const {
  if (!game_.ended()) return std::nullopt;
  Json ending{{"reason", game_.seats_still_in() == 1 ? "resigned" : "all_passed"}};
  if (const std::optional<Seat> seat = game_.tiebreak_winner()) {
    std::vector<int> adjustments(game_.progress().players.size());
    adjustments[*seat] = 1;
    ending["adjustments"] = adjustments;
  }
  return ending;
}

MoveResult HostedGame::move(Seat seat, const Request& request) {
  MoveResult move;
  if (optional_at<bool>(request.fields, "dry_run").value_or(false)) {
    move.reply = dry_run(seat, request);
    return move;
  }
  move.fields.add("seat", seat);
  if (request.command == std::string_view("place")) {
    place(seat, request.fields, move);
  } else if (request.command == std::string_view("attack")) {
    attack(seat, request.fields, move);
  } else {
    game_.pass(seat);
    move.event = "passed";
  }
  return move;
}

Members HostedGame::dry_run(Seat seat, const Request& request) const {
  Members reply;
  if (request.command == "attack") {
    const Attacked attacked =
        game_.foresee(game_.check(seat, Attack{text_at(request.fields, "name")}));
    reply.add("name", attacked.attacker.name)
        .add("killed", names_of(attacked.killed))
        .add("score", attacked.attacker.score)
        .add("points", attacked.points());
  } else {
    const Place place = placing_in(request.fields);
    // A random spot stays secret until it is drawn.
    const std::optional<Spot> spot = game_.check(seat, place);
    if (place.name) reply.add("name", *place.name);
    if (spot && place.point)
      reply.add("y", place.point->y).add("x", place.point->x).add("spot", *spot);
  }
  reply.add("dry_run", true);
  return reply;
}

void HostedGame::place(Seat seat, const Json& fields, MoveResult& move) {
  const Place place = placing_in(fields);
  const auto [monster, free_index] = game_.place(seat, place);
  touch(monster.spot);
  touch(free_index);
  const auto [y, x] = game_.rules().shape.point(monster.spot);
  move.reply.add("name", monster.name).add("y", y).add("x", x).add("spot", monster.spot);
  move.event = "placed";
  move.fields.add(move.reply).add("random", !place.point);
}

void HostedGame::attack(Seat seat, const Json& fields, MoveResult& move) {
  Spot next_free_index = game_.grid().free().size();
  const auto [attacker, killed] = game_.attack(seat, {text_at(fields, "name")});
  touch(attacker.spot);
  for (const Monster& victim : killed) {
    touch(victim.spot);
    touch(next_free_index++);
  }
  const auto [y, x] = game_.rules().shape.point(attacker.spot);
  move.reply.add("name", attacker.name)
      .add("killed", names_of(killed))
      .add("score", attacker.score);
  move.event = "attacked";
  move.fields.add("y", y).add("x", x).add(move.reply);
}

Json HostedGame::withdraw(Seat seat) {
  game_.withdraw(seat);
  return Json::object();
}

GameView HostedGame::view(std::optional<Seat> /*viewer*/, const Json& page) const {
  const Shape shape = game_.rules().shape;
  GameView view;
  Members& fields = view.fields;
  fields.add("height", shape.height)
      .add("width", shape.width)
      .add("free", game_.grid().free().size());
  if (const std::optional<Point> centre = point_in(page)) {
    fields.add("near", Members().add("y", centre->y).add("x", centre->x));
    fields.add("monsters", listed(monsters_near(game_.grid(), *centre)));
  } else {
    const Spot first = page.value("from_spot", Spot{0});
    std::vector<Monster> monsters =
        game_.grid().between(first, shape.spots(), monsters_in_a_reply + 1);
    if (first > 0) fields.add("from_spot", first);
    if (monsters.size() > monsters_in_a_reply) {
      fields.add("next_spot", monsters.back().spot);
      monsters.pop_back();
    }
    fields.add("monsters", listed(monsters));
  }
  if (has_turns()) {
    fields.add("first_mover", game_.progress().first_mover);
    for (const Player& player : game_.progress().players)
      view.players.emplace_back().add("reserve", player.reserve);
  }
  return view;
}

Job<Members> HostedGame::ask(std::optional<Seat> asker, const Request& request) const {
  return list_moves(game_, asker.value(), request, page_size_);
}

Search<Request> HostedGame::think(const std::string& bot, const Seed& seed,
                                  bool /*as_hint*/) const {
  return [choose = find_bot(bot).choose, view = game_.view(), seed](Budget budget) {
    Random random(seed);
    return request_for(choose(view, random, budget));
  };
}

SavedGame HostedGame::save() {
  SavedGame saved{save_head(game_)};
  for (const Spot page : std::exchange(changed_pages_, {})) {
    saved.pages[page] = save_page(game_, page);
  }
  return saved;
}

Footprint HostedGame::footprint() const {
  const Rules& rules = game_.rules();
  std::int64_t monsters = rules.shape.spots() - game_.grid().free().size();
  if (rules.turns) {
    // It counts all that it may come to hold, so that no limit stops it midway.
    for (const Player& player : game_.progress().players) monsters += player.reserve;
  }
  return {std::int64_t{rules.shape.height} * rules.shape.width, monsters};
}

bool HostedGame::grows_with(const Request& request) const {
  return !has_turns() && request.command == std::string_view("place");
}

Items HostedGame::listed(const std::vector<Monster>& monsters) const {
  Items list;
  for (const Monster& monster : monsters) {
    const auto [y, x] = game_.rules().shape.point(monster.spot);
    list.add(Members()
                 .add("name", monster.name)
                 .add("seat", monster.seat)
                 .add("y", y)
                 .add("x", x)
                 .add("spot", monster.spot)
                 .add("score", monster.score));
  }
  return list;
}

void HostedGame::touch(Spot spot_or_index) {
  const Spot page = spot_or_index / spots_in_a_page;
  if (!changed_pages_.empty() && changed_pages_.back() == page) return;
  const auto place = std::ranges::lower_bound(changed_pages_, page);
  if (place == changed_pages_.end() || *place != page) changed_pages_.insert(place, page);
}

}  // namespace gridhall::monsters
