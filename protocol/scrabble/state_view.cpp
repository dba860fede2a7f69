#include "protocol/scrabble/state_view.hpp"

#include "engine/scrabble/cgp.hpp"
#include "protocol/scrabble/events.hpp"

namespace gridhall::scrabble {
namespace {

Json counts_and_values(const TileSet& tiles) {
  Json kinds = Json::object();
  for (Tile tile = 0; tile <= tiles.alphabet().size(); ++tile) {
    kinds[tiles.alphabet().spell(tile)] = {tiles.count(tile), tiles.value(tile)};
  }
  return kinds;
}

Json describe_challengeable(const Game& game) {
  const std::optional<Seat> seat = game.challengeable_seat();
  if (!seat) return nullptr;
  Json play{{"seat", *seat}};
  play.update(
      describe_play(game.state().open_play->play, game.state().board, game.rules().alphabet()));
  play["went_out"] = game.must_answer();
  return play;
}

std::string movers_cgp(const Game& game) {
  Position position = game.position();
  for (Player& other : std::span(position.players).subspan(1)) other.rack = {};
  Rules rules = game.rules();
  rules.scoreless_limit = game.scoreless_limit();
  return write_cgp(position, rules);
}

}  // namespace

Json describe_state(const Game& game, std::optional<Seat> viewer) {
  const GameState& state = game.state();
  const Rules& rules = game.rules();
  Json players = Json::array();
  for (const Player& player : state.players) players.push_back({{"tiles", player.rack.size()}});
  Json view{{"players", std::move(players)},
            {"board", write_rows(state.board, rules.alphabet())},
            {"rack", viewer ? Json(rack_text(game, *viewer)) : Json()},
            {"bag", state.bag.size()},
            {"scoreless_turns", state.scoreless_turns},
            {"challengeable", describe_challengeable(game)},
            {"premiums", rules.layout->rows()},
            {"start", rules.layout->start().name()},
            {"tile_set", counts_and_values(*rules.tiles)}};
  if (viewer && viewer == game.to_move()) view["cgp"] = movers_cgp(game);
  return view;
}

}  // namespace gridhall::scrabble
