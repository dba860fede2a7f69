#include "protocol/scrabble/state_view.hpp"

#include "engine/scrabble/cgp.hpp"
#include "protocol/scrabble/events.hpp"

namespace gridhall::scrabble {
namespace {

Members counts_and_values(const TileSet& tiles) {
  Members kinds;
  for (int number = 0; number <= tiles.alphabet().size(); ++number) {
    const auto tile = static_cast<Tile>(number);
    kinds.add_named(tiles.alphabet().spell(tile),
                    Items().add(tiles.count(tile), tiles.value(tile)));
  }
  return kinds;
}

std::optional<Members> describe_challengeable(const Game& game) {
  const std::optional<Seat> seat = game.challengeable_seat();
  if (!seat) return std::nullopt;
  Members play;
  play.add("seat", *seat)
      .add(describe_play(game.state().open_play->play, game.state().board, game.rules().alphabet()))
      .add("went_out", game.must_answer());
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

Members describe_equipment(const Rules& rules) {
  Members described;
  described.add("premiums", rules.layout->rows())
      .add("start", rules.layout->start().name())
      .add("tile_set", counts_and_values(*rules.tiles));
  return described;
}

GameView describe_state(const Game& game, std::optional<Seat> viewer, const Members& equipment) {
  const GameState& state = game.state();
  const Rules& rules = game.rules();
  GameView view;
  for (const Player& player : state.players)
    view.players.emplace_back().add("tiles", player.rack.size());
  view.fields.add("board", write_rows(state.board, rules.alphabet()))
      .add("rack", viewer ? std::optional(rack_text(game, *viewer)) : std::nullopt)
      .add("bag", state.bag.size())
      .add("scoreless_turns", state.scoreless_turns)
      .add("challengeable", describe_challengeable(game))
      .add(equipment);
  if (viewer && viewer == game.to_move()) view.fields.add("cgp", movers_cgp(game));
  return view;
}

}  // namespace gridhall::scrabble
